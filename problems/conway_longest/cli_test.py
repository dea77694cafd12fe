from cardjudge import testing

FIRST = "shard 1/2 n 4\n4 1\n2 4 1 3\n"
SECOND = "shard 2/2 n 4\n4 1\n3 1 4 2\n"


class ShardTest(testing.SolutionTest):
    problem = "conway_longest"

    def test_shards_merge_into_the_whole_answer_in_any_order(self):
        for size, count in ((1, 1), (1, 3), (2, 2), (6, 4), (6, 40), (9, 7), (11, 3)):
            shards = (f"--shard={index}/{count}" for index in range(count, 0, -1))
            parts = [self.solve(str(size), shard).stdout for shard in shards]
            self.assert_answer("".join(parts), self.solve(str(size)).stdout, "--merge")

    def test_a_shard_is_the_same_for_any_threads_and_may_be_empty(self):
        expected = self.solve("10", "--shard", "2/5", "--threads", "1").stdout
        self.assert_answer("10", expected, "--shard", "2/5", "--threads", "5")
        self.assert_answer("4", "shard 99/99 n 4\n0 0\n", "--shard", "99/99")

    def test_merge_refuses_a_bad_part_by_name(self):
        causes = {
            FIRST: "shard 2/2 n 4 is missing",
            FIRST + SECOND + FIRST: "shard 1/2 n 4 is repeated",
            FIRST[:-8] + SECOND: "shard 1/2 n 4 is truncated",
            FIRST + SECOND[:-3]: "shard 2/2 n 4: the deck is truncated",
            FIRST + "shard 2/2 n 4\n": "shard 2/2 n 4 is truncated",
            FIRST + "shard 2/3 n 4\n0 0\n": "shard 2/3 n 4 does not match",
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

    def test_bounds_come_from_earlier_output(self):
        bounds = self.write("bounds", self.solve("3\n10\n8\n10\n").stdout)
        self.assert_answer("11\n10\n", self.solve("11\n10\n").stdout, "--bounds", bounds)

    def test_bad_bounds_are_refused(self):
        causes = {
            "4 2\n2 4 1 3\n": "bounds: line 2: the file is truncated",
            "5 1\n2 4 1 3\n": "does not replay",
            FIRST: "'shard' is not part of a result",
            "0 0\n": "cannot be a maximum",
            "4 1\n2 4 1 3\n1 1\n2 1 3 4\n": "cannot be a maximum",
            "1 1\n2 1 3 4\n": "is not the maximum",
        }
        for text, cause in causes.items():
            self.assert_refused(self.solve("6", "--bounds", self.write("bounds", text)), cause)
        self.assert_refused(self.solve("6", "--bounds", "absent"), "cannot read absent")

    def test_wrong_calls_and_sizes(self):
        for size in ("0", "17", "4 5", "4.0"):
            self.assert_malformed(size, 1, "expected")
        self.assert_malformed("4\n5\n", 2, "only one", "--shard", "1/2")
        for option in ("--shard=0/2", "--shard=3/2", "--shard=2", "--threads=0", "--threads"):
            self.assert_refused(self.solve("4", option), "conway_longest: ")
