"""An article or book of PubMed XML."""

from kgterms.readers.markup import Element, inner_text
from kgterms.readers.prose import export_record
from kgterms.readers.record import Record

# Full paths, because the reference list and the comments hold other articles' ids under the same tags.
_TITLES = ("MedlineCitation/Article/ArticleTitle", "BookDocument/ArticleTitle", "BookDocument/Book/BookTitle")
_ABSTRACTS = (
    "MedlineCitation/Article/Abstract/AbstractText",
    "BookDocument/Abstract/AbstractText",
    "MedlineCitation/OtherAbstract[@Language='eng']/AbstractText",
)
_DOIS = ("*/ArticleIdList/ArticleId[@IdType='doi']", "MedlineCitation/Article/ELocationID[@EIdType='doi']")


def pubmed_record(article: Element) -> Record:
    def texts(paths: tuple[str, ...]) -> list[str]:
        return [inner_text(element) for element in next(filter(None, map(article.findall, paths)), [])]

    return export_record(
        title=" ".join(texts(_TITLES)),
        abstract="\n\n".join(texts(_ABSTRACTS)),
        doi="".join(texts(_DOIS)[:1]),
        pmid=article.findtext("*/PMID", ""),
    )
