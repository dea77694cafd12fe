"""`cardjudge listen`"""

import threading

from cardjudge.cli import Parser, UserError
from cardjudge.companion.server import Listener
from cardjudge.config import load_config
from cardjudge.places import TEMPLATE


def main(words: list[str]) -> int:
    parser = Parser(
        "Save each problem that Competitive Companion sends as a folder below this one."
    )
    parser.add_argument(
        "--port",
        type=int,
        default=27121,
        metavar="N",
        help="on loopback (27121); 0 takes a free one",
    )
    parser.add_argument("--once", action="store_true", help="end after one problem or contest")
    arguments = parser.parse_args(words)
    if not 0 <= arguments.port <= 65535:
        parser.error(f"--port is {arguments.port}; expected 0 to 65535")
    template = load_config().template or TEMPLATE / "starter.cpp"
    try:
        listener = Listener(arguments.port, template)
    except OSError as error:
        raise UserError(
            f"cannot listen on port {arguments.port}: {error.strerror}; give another --port"
        ) from None
    with listener:
        print(
            f"listening on port {listener.server_port}; click the extension's + on a problem "
            "or a contest"
        )
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        (listener.batch_ended if arguments.once else threading.Event()).wait()
        listener.shutdown()
    return 0
