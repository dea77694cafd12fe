"""Games and seeds that people kept from an earlier release replay the same.

The programs of commit c369986 wrote the files in fast/released/: `cardjudge match --save` the
stock games, and the fast programs every answer. Never write those files again.
"""

from cardjudge.base.places import PROBLEMS, program_path, solution_path
from cardjudge.testing import FolderTest, in_terminal, run

GAMES = PROBLEMS / "musala_stocks/fast/released"
SEEDS = PROBLEMS / "blackjack_dealer/fast/released/seeds.in"


class ReleasedTest(FolderTest):
    def assert_replays(self, program, path):
        result = run(program, stdin=path.read_bytes())
        self.assert_exit(result, 0)
        self.assertEqual(result.stdout, path.with_suffix(".ans").read_text())

    def test_saved_games_replay_the_same(self):
        for name in ("greedy_pair", "second_trades", "forfeit"):
            with self.subTest(name):
                self.assert_replays(program_path("musala_stocks"), GAMES / f"{name}.in")

    def test_the_seed_of_a_saved_game_gives_the_same_game(self):
        options = ("--games", "2", "--seed", "2024", "--save", "games")
        self.assert_exit(self.cardjudge("match", "greedy", "greedy", *options), 0)
        saved = (self.folder / "games/game-1.in").read_text()
        self.assertEqual(saved, (GAMES / "greedy_pair.in").read_text())

    def test_blackjack_seeds_deal_the_same_rounds(self):
        self.assert_replays(program_path("blackjack_dealer"), SEEDS)
        self.assert_replays(solution_path("blackjack_dealer"), SEEDS)

    def test_blackjack_seeds_give_the_same_cash_in_a_terminal(self):
        lines = SEEDS.with_suffix(".ans").read_text().splitlines()
        expected = [line.split()[-1] for line in lines if " cash " in line]
        shown = []
        with in_terminal(program_path("blackjack_dealer")) as terminal:
            terminal.read_until("quit > ")
            for command in SEEDS.read_text().splitlines():
                terminal.type(command + "\n")
                screen = terminal.read_until("quit > ")
                if "Dealer: " in screen:  # His total is shown when the round is over.
                    shown.append(screen.rpartition("Cash ")[2].split()[0])
        self.assertEqual(shown, expected)
