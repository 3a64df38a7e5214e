//! What someone who has only the program can do.

use std::path::Path;
use std::process::Command;

use quietmote_lab::{Lab, ScenarioFile};

use crate::harness::{PROGRAM, ROOT, folder, quietmote, small};

/// Runs a line in a shell that finds the program, and returns its status.
fn shell(folder: &Path, line: &str) -> Option<i32> {
    let bin = Path::new(PROGRAM).parent().unwrap().display();
    let script = format!("set -o pipefail; PATH='{bin}':$PATH; {line}");
    Command::new("bash").current_dir(folder).args(["-c", &script]).output().unwrap().status.code()
}

#[test]
fn a_starter_is_its_labs_opening_whether_or_not_its_defaults_are_commented_out() {
    for lab in Lab::ALL {
        let starter = quietmote(Path::new("."), &["example", lab.profile().id]).unwrap();
        let uncommented: Vec<&str> = starter
            .lines()
            .map(|line| line.strip_prefix("# ").filter(|key| key.contains(" = ")).unwrap_or(line))
            .collect();
        assert_ne!(uncommented, starter.lines().collect::<Vec<_>>());
        for text in [uncommented.join("\n"), starter] {
            let scenario = ScenarioFile::parse(&text, &[]).unwrap().scenario;
            assert_eq!(scenario, (lab.profile().opening)());
        }
    }
}

#[test]
fn every_command_has_examples_and_they_all_work() {
    let help = |arguments: &[&str]| quietmote(Path::new("."), arguments).unwrap();
    let overview = help(&["--help"]);
    let commands = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = commands.map_while(|line| line.split_whitespace().next());
    let pages: Vec<String> =
        commands.filter(|name| *name != "help").map(|name| help(&[name, "--help"])).collect();
    assert!(pages.len() >= 9);
    for page in pages.iter().chain([&overview]) {
        let folder = small("");
        let at = |name| folder.path().join(name);
        std::fs::rename(at("s.toml"), at("study.toml")).unwrap();
        std::fs::copy(format!("{ROOT}/examples/office.csv"), at("readings.csv")).unwrap();
        let examples: Vec<&str> =
            page.lines().filter(|line| line.starts_with("  quietmote ")).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            assert_eq!(shell(folder.path(), example), Some(0), "{example}");
        }
    }
}

#[test]
fn the_exit_status_tells_bad_input_from_a_misused_flag() {
    let folder = folder(&[]);
    for (line, status) in [
        ("quietmote run - < /dev/null", 1),
        ("quietmote run absent.toml", 1),
        ("quietmote example absent", 2),
        ("quietmote run", 2),
    ] {
        assert_eq!(shell(folder.path(), line), Some(status), "{line}");
    }
}

#[test]
fn bash_completes_commands_and_their_choices() {
    let completes = |words: &str, wanted: &str| {
        let line = format!(
            "source <(quietmote completions bash); COMP_WORDS=({words}); \
             COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _quietmote quietmote \"${{COMP_WORDS[COMP_CWORD]}}\" \"${{COMP_WORDS[COMP_CWORD - 1]}}\"; \
             [ \"${{COMPREPLY[*]}}\" = {wanted} ]"
        );
        shell(Path::new("."), &line) == Some(0)
    };
    assert!(completes("quietmote sw", "sweep"));
    assert!(completes("quietmote example re", "reconstruct"));
    assert!(completes("quietmote forecast --model ar", "arima"));
}
