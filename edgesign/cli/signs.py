"""``edgesign signs``"""

import argparse
import json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one list of strings")


def run(args: argparse.Namespace) -> int:
    from edgesign.recognition.taught.store import Store
    from edgesign.recognition.words.network import Vocabulary

    store = Store()
    built_in = () if store.language() else Vocabulary.beside().words
    taught = [sign.name for sign in store.signs() if not sign.letter]
    words = sorted({*built_in, *taught}, key=lambda word: (word.casefold(), word))
    if args.json:
        print(json.dumps(words))
    elif words:
        print(*words, sep="\n")
    return 0
