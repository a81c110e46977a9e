"""How much input is too much. docs/inputs.md lists the same figures."""

MEGABYTE = 1_000_000

STREAMED_BYTES = 50_000 * MEGABYTE  # a file that is read record by record
WHOLE_BYTES = 250 * MEGABYTE  # a file that is held in memory
DOCUMENT_BYTES = 50 * MEGABYTE  # one document's text or markup, or one line
RECORD_BYTES = 10 * MEGABYTE  # one record of a bibliographic export
UNPACKED_BYTES = 64 * MEGABYTE  # what any compressed file may unpack to
PACKING_RATIO = 100  # what a larger one may unpack to, for each of its bytes; prose packs about 4 to 1
ARCHIVE_DEPTH = 3
FOLDER_DEPTH = 100
MARKUP_TAGS = 4_000_000  # in one document; each takes far more memory than its few bytes
MARKDOWN_MARKS = 1_000_000
SHEET_CELLS = 20_000_000
PDF_PAGES = 20_000


def unpacked_limit(packed_size: int) -> int:
    return max(UNPACKED_BYTES, PACKING_RATIO * packed_size)
