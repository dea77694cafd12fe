from cardjudge import testing

FIRST = "shard 1/2 n 4\n4 1\n2 4 1 3\n"
SECOND = "shard 2/2 n 4\n4 1\n3 1 4 2\n"


class PartsTest(testing.SolutionTest):
    problem = "conway_longest"

    def test_parts_merge_into_the_whole_answer_in_any_order(self):
        for size, count in ((1, 1), (1, 3), (2, 2), (6, 4), (6, 40), (9, 7), (11, 3)):
            options = (f"--part={index}/{count}" for index in range(count, 0, -1))
            parts = [self.solve(str(size), option).stdout for option in options]
            self.assert_answer("".join(parts), self.solve(str(size)).stdout, "--merge")

    def test_shards_that_version_1_saved_merge_too(self):
        saved = "shard 3/3 n 7\n14 1\n6 4 1 7 3 2 5\nshard 1/3 n 7\n16 1\n3 1 4 6 7 5 2\n"
        saved += "shard 2/3 n 7\n16 1\n4 7 6 2 1 5 3\n"
        self.assert_answer(saved, self.solve("7").stdout, "--merge")
        self.assert_answer(FIRST + "shard 2/2 n 4\n0 0\n", "4 1\n2 4 1 3\n", "--merge")

    def test_an_empty_part_says_how_long_a_game_it_looked_for(self):
        alone = self.solve("12", "--part=1/99", "--threads=1").stdout
        self.assertRegex(alone, r"^part 1/99 n 12\n6[0-5] 0\n$")
        self.assert_answer("12", alone, "--part=1/99", "--threads=3")
        self.assert_answer("12", "part 1/1 n 12\n66 0\n", "--part=1/1", "--at-least=66")

    def test_too_high_a_bar_never_gives_a_wrong_answer(self):
        def parts(*bars):
            runs = enumerate(bars, 1)
            options = [(f"--part={index}/2", f"--at-least={bar}") for index, bar in runs]
            return "".join(self.solve("9", *each).stdout for each in options)

        self.assert_answer(parts(0, 30), self.solve("9").stdout, "--merge")
        for bars in ((0, 31), (31, 0)):
            self.assert_refused(self.solve(parts(*bars), "--merge"), "only for games of 31 steps")
        self.assert_refused(self.solve(parts(31, 31), "--merge"), "no part has a deck")

    def test_a_part_of_eighteen_cards_is_read_back(self):
        deck = "6 14 9 2 15 8 1 3 4 12 18 5 10 13 16 17 11 7\n"
        self.assert_answer("part 1/1 n 18\n191 1\n" + deck, "191 1\n" + deck, "--merge")

    def test_merge_refuses_a_bad_part_by_name(self):
        causes = {
            FIRST: "shard 2/2 n 4 is missing",
            FIRST + SECOND + FIRST: "shard 1/2 n 4 is repeated",
            FIRST[:-8] + SECOND: "shard 1/2 n 4 is truncated",
            FIRST + SECOND[:-3]: "shard 2/2 n 4: the deck is truncated",
            FIRST + "shard 2/2 n 4\n": "shard 2/2 n 4 is truncated",
            FIRST + "shard 2/3 n 4\n0 0\n": "shard 2/3 n 4 does not match",
            FIRST + "part 2/2 n 4\n4 0\n": "part 2/2 n 4 does not go with shard 1/2 n 4",
            "part 1/2 n 4\n4 0\n": "part 2/2 n 4 is missing",
            FIRST + "shard 2/2 n 5\n0 0\n": "shard 2/2 n 5 does not match",
            FIRST + SECOND.replace("3 1", "1 3"): "shard 2/2 n 4: the deck does not replay",
            FIRST + FIRST.replace("1/", "2/"): "shard 2/2 n 4 repeats a deck",
            FIRST + "3 1 4 2\n" + SECOND: "shard 1/2 n 4: it has a line too many",
            "4 1\n": "in no part",
            "": "no parts",
        }
        for text, cause in causes.items():
            result = self.solve(text, "--merge")
            self.assert_refused(result, cause)
            self.assertEqual(result.stdout, "")

    def test_wrong_calls_and_sizes(self):
        for size in ("0", "19", "4 5", "4.0"):
            self.assert_malformed(size, 1, "expected")
        self.assert_malformed("4\n5\n", 2, "only one", "--part", "1/2")
        self.assert_refused(self.solve("4", "--at-least=3"), "needs --part")
        self.assert_refused(self.solve("4", "--part=1/2", "--merge"), "give only one")
        for option in ("--part=0/2", "--part=3/2", "--part=2", "--threads=0", "--threads"):
            self.assert_refused(self.solve("4", option), "conway_longest: ")
