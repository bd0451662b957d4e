"""`pasyans replay`: checks each record's moves, and shows the table that they reach."""

from pasyans.cli.flags import AsJson, File, Number, Options
from pasyans.cli.output import print_json
from pasyans.cli.records import replay_records


def command(options: Options, file: File, number: Number = None, as_json: AsJson = False) -> None:
    for history in replay_records(file, number, options, as_json=as_json):
        if as_json:
            print_json(history.position.view())
        else:
            from pasyans.cli.table import draw

            draw(history)
