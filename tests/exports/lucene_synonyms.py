"""Print the pairs that Lucene reads from a synonyms file. A script, so that its Java stays out of the test process."""

import sys
from pathlib import Path

import jpype

package, synonyms = Path(sys.argv[1]), Path(sys.argv[2])
jpype.startJVM(str(next(package.rglob("libjvm.*"))), classpath=list(package.glob("jars/lucene-*.jar")))
lucene, java = jpype.JPackage("org").apache.lucene, jpype.JPackage("java")

parser = lucene.analysis.synonym.SolrSynonymParser(True, True, lucene.analysis.core.KeywordAnalyzer())
parser.parse(java.io.StringReader(synonyms.read_text(encoding="utf-8")))
rules = parser.build()

inputs = lucene.util.fst.IntsRefFSTEnum(rules.fst)
while entry := inputs.next():
    spelling = "".join(map(chr, list(entry.input.ints)[entry.input.offset :][: entry.input.length]))
    tokens = lucene.analysis.core.KeywordTokenizer()
    tokens.setReader(java.io.StringReader(spelling))
    expanded = lucene.analysis.synonym.SynonymGraphFilter(tokens, rules, False)
    token = expanded.addAttribute(lucene.analysis.tokenattributes.CharTermAttribute)
    expanded.reset()
    while expanded.incrementToken():
        if str(token) != spelling:
            print(spelling, token, sep="\t")
