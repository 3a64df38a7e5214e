//! What ends each `--help`. A test runs every example here.

pub const PROGRAM: &str = "\
Examples:
  quietmote example topk | quietmote run -
  quietmote example duty > duty.toml
  quietmote run duty.toml --set faults.loss=0.1
  quietmote inspect readings.csv

Exit status:
  0  Success
  1  Bad input, a file that cannot be read or written, or a point of a sweep that failed
  2  A misused command or flag";

pub const EXAMPLE: &str = "\
Examples:
  quietmote example reconstruct | quietmote run -
  quietmote example topk > study.toml";

pub const RUN: &str = "\
Examples:
  quietmote run study.toml --set topk.k=2 --set network.layout=star
  quietmote run study.toml --json --events events.jsonl
  quietmote run study.toml --figure windows.svg --chart windows --method fila-lazy
  quietmote example duty | quietmote run - --show errors";

pub const SWEEP: &str = "\
Examples:
  quietmote sweep study.toml --set 'sweep.topk.k=[1,2,3]' --figure k.svg > k.csv
  quietmote sweep study.toml --set 'sweep.seed=[1,2,3,4]' --shard 2/4 > part-2.csv
  quietmote sweep --preset figure-11 > figure-11.csv";

pub const COMPARE: &str = "\
Examples:
  quietmote compare study.toml --set 'sweep.radio.model=[\"mica2\",\"nrf52\"]'
  quietmote compare study.toml --baseline tag --metric messages --latex";

pub const FORECAST: &str = "\
Examples:
  quietmote forecast readings.csv --model gm11 --horizon 6 --last 10
  quietmote forecast readings.csv --model arima --horizon 12 --order 1,1,0 --json";

pub const INSPECT: &str = "\
Examples:
  quietmote inspect readings.csv
  quietmote inspect readings.csv --set 'trace.read.missing=[-9999]' --json";

pub const LINK: &str = "\
Put what it prints after the page's address.

Examples:
  quietmote link study.toml --set topk.k=2";

pub const SCHEMA: &str = "\
Editors that use Taplo or Tombi then complete and check a scenario whose first line is
`#:schema ./quietmote.schema.json`.

Examples:
  quietmote schema > quietmote.schema.json";

pub const COMPLETIONS: &str = "\
Examples:
  quietmote completions bash > quietmote.bash    # then source it from ~/.bashrc
  quietmote completions zsh > _quietmote         # in a folder of $fpath
  quietmote completions fish > quietmote.fish    # in ~/.config/fish/completions";
