import re
import unicodedata
from pathlib import Path

from cardjudge import testing

# Fixed when the table was made; a later Python knows characters that it cannot.
UNICODE = unicodedata if unicodedata.unidata_version == "14.0.0" else unicodedata.ucd_3_2_0


class DroppedCharactersTest(testing.SolutionTest):
    problem = "cheshire_cat"

    def test_every_space_punctuation_mark_and_symbol_is_dropped(self):
        characters = map(chr, range(0x20, 0x110000))
        dropped = [
            character
            for character in characters
            if UNICODE.category(character)[0] in "PSZ"
            and unicodedata.category(character)[0] in "PSZ"
        ]
        self.assert_answer(
            "".join(f"a{character}aa\n" for character in dropped), "20\n" * len(dropped)
        )

    def test_no_letter_mark_or_number_is_in_the_table(self):
        table = Path(__file__).with_name("dropped.hpp").read_text()
        edges = [int(code, 16) for code in re.findall(r"0x\w+", table)]
        self.assertEqual(edges, sorted(set(edges)))
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            for character in map(chr, range(start, end)):
                kinds = {UNICODE.category(character)[0], unicodedata.category(character)[0]}
                self.assertFalse(kinds <= set("LMN"), hex(ord(character)))
