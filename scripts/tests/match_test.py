import re

from cardjudge import testing
from cardjudge.base.places import PROBLEMS, program_path
from cardjudge.match.game import Game
from cardjudge.match.match import Played, share_and_margin

PLAYER = PROBLEMS / "musala_player"
DEEP_BOT = """#include <unistd.h>
int down(int n) { volatile int frame[16] = {0}; return (n ? down(n - 1) : 0) ^ frame[0]; }
int main() { return down(500000) || execl("%s", "bot", "--strategy", "greedy", (char*)0); }"""


class MatchTest(testing.FolderTest):
    def match(self, *arguments):
        result = self.cardjudge("match", *arguments, "--seed", "5")
        self.assert_exit(result, 0)
        return result.stdout

    def test_saved_games_replay_to_the_same_result(self):
        text = self.match(PLAYER / "solution.cpp", "greedy", "--games", "20", "--save", "games")
        wins, worths = 0, []
        for number, path in enumerate(sorted((self.folder / "games").iterdir())):
            replay = testing.run(program_path("musala_stocks"), stdin=path.read_text()).stdout
            worth = re.findall(r"worth (\d+)", replay)
            self.assertIn(f"# worth {worth[0]} {worth[1]}\n", path.read_text())
            wins += replay.endswith(f"winner {number % 2 + 1}\n")
            worths.append(int(worth[number % 2]))
        self.assertRegex(text, rf"solution.cpp +{wins} +0 +0 +{sum(worths) / 20:.0f}\n")
        self.assert_refused(self.cardjudge("match", "greedy", "--save", "games"), "will not write")

    @testing.long_check
    def test_a_program_against_itself_breaks_even_and_a_match_repeats(self):
        self.assertIn("scores 50.0%", self.match("greedy", "greedy", "--games", "40"))
        self.assertEqual(*(self.match("sampling", "--games", "2") for _ in range(2)))

    @testing.needs("timeout")
    def test_a_fault_loses_that_game_and_the_match_goes_on(self):
        bots = {
            PLAYER / "wrong/buys_without_cash.py": "illegal move: the trade costs",
            PLAYER / "wrong/plays_a_card_twice.py": "does not hold the card",
            PLAYER / "wrong/does_not_flush.cpp": "does it flush",
            self.write("crash.py", "raise KeyError('cause')"): "exit code 1: KeyError: 'cause'",
            self.write(
                "flood", "#!/bin/sh\nexec timeout 19 yes", executable=True
            ): "more than one move",
            self.write("text.py", "print('pass', flush=True); input(); input()"): "is not a move",
        }
        for bot, reason in bots.items():
            text = self.match("greedy", bot, "--games", "2", "--move-time", "0.5")
            self.assertEqual(text.count(reason), 2, text)
            self.assertRegex(text, r"greedy +2 +0 +0 ")

    @testing.long_check
    def test_a_bot_has_the_stack_and_the_memory_limit_of_any_program(self):
        deep = self.write("deep.c", DEEP_BOT % program_path("musala_player"))
        self.assertIn("scores 50.0%", self.match(deep, "greedy", "--games", "2"))
        text = self.match(deep, "greedy", "--games", "2", "-m", "16")
        self.assertEqual(text.count("memory"), 2, text)

    def test_the_margin_is_wilsons(self):
        won, lost = (Played(0, 0, Game([], worth)) for worth in ((2, 1), (1, 2)))
        share, margin = share_and_margin([won] * 81 + [lost] * 182)
        self.assertAlmostEqual(share + margin, 0.3662, places=4)  # Newcombe's example (1998).
