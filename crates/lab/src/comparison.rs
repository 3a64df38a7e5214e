//! Methods by cases, each paired with one baseline.

use crate::{Cell, RELEASE, csv_line};

/// Results this close are a tie.
const SAME: f64 = 1e-9;

pub struct Comparison {
    pub metric: &'static str,
    pub more_is_better: bool,
    pub methods: Vec<String>,
    pub baseline: usize,
    pub cases: Vec<Case>,
}

pub struct Case {
    pub name: String,
    pub link: String,
    /// For each method, if it ran and has this metric.
    pub values: Vec<Option<f64>>,
}

/// Over the cases in which both the method and the baseline have a value.
#[derive(Debug, PartialEq)]
pub struct Standing {
    /// A zero has no ratio, so cases with one count only as wins, ties or losses.
    pub ratio: Option<f64>,
    pub wins: usize,
    pub ties: usize,
    pub losses: usize,
}

impl Comparison {
    pub fn standing(&self, method: usize) -> Standing {
        let pairs = || {
            self.cases.iter().filter_map(|case| case.values[method].zip(case.values[self.baseline]))
        };
        let logs: Vec<f64> =
            pairs().map(|(own, base)| (own / base).ln()).filter(|log| log.is_finite()).collect();
        let lower = pairs().filter(|(own, base)| *own < base * (1.0 - SAME)).count();
        let higher = pairs().filter(|(own, base)| *own > base * (1.0 + SAME)).count();
        let (wins, losses) = if self.more_is_better { (higher, lower) } else { (lower, higher) };
        let ratio =
            (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp());
        Standing { ratio, wins, ties: pairs().count() - wins - losses, losses }
    }

    /// The rows under the cases, each with its name.
    fn totals(&self) -> [(String, Vec<Option<f64>>); 4] {
        let standings: Vec<Standing> =
            (0..self.methods.len()).map(|method| self.standing(method)).collect();
        let row = |name: &str, read: fn(&Standing) -> Option<f64>| {
            (name.to_owned(), standings.iter().map(read).collect())
        };
        [
            row(&format!("ratio to {}", self.methods[self.baseline]), |standing| standing.ratio),
            row("wins", |standing| Some(standing.wins as f64)),
            row("ties", |standing| Some(standing.ties as f64)),
            row("losses", |standing| Some(standing.losses as f64)),
        ]
    }

    pub fn csv(&self) -> String {
        let line = |name: &str, values: &[Option<f64>], unit: &str, link: &str| {
            let values = values.iter().map(|value| value.map_or(Cell::Empty, Cell::Number));
            csv_line(
                [name.into()]
                    .into_iter()
                    .chain(values)
                    .chain([unit, RELEASE, link].map(Cell::from)),
            )
        };
        let names = ["case"].into_iter().chain(self.methods.iter().map(String::as_str));
        let mut text = csv_line(names.chain(["metric", "quietmote", "scenario"]).map(Cell::from));
        text.extend(
            self.cases.iter().map(|case| line(&case.name, &case.values, self.metric, &case.link)),
        );
        text.extend(self.totals().iter().map(|(name, values)| line(name, values, "", "")));
        text
    }

    /// For the booktabs package.
    pub fn latex(&self) -> String {
        let line = |name: &str, cells: Vec<String>| {
            format!("{} & {} \\\\\n", escaped(name), cells.join(" & "))
        };
        let figures = |name: &str, values: &[Option<f64>], decimals: usize| {
            line(
                name,
                values
                    .iter()
                    .map(|value| {
                        value.map_or("--".to_owned(), |value| format!("{value:.decimals$}"))
                    })
                    .collect(),
            )
        };
        let mut text = format!("% {} by Quietmote {RELEASE}\n", self.metric);
        text.extend(self.cases.iter().map(|case| format!("% {}\n", case.link)));
        text += &format!("\\begin{{tabular}}{{l{}}}\n\\toprule\n", "r".repeat(self.methods.len()));
        text += &line(
            &format!("Case ({})", self.metric),
            self.methods.iter().map(|method| escaped(method)).collect(),
        );
        text += "\\midrule\n";
        let decimals = match self.metric.rsplit('_').next() {
            Some("error") => 4,
            Some("days") => 2,
            Some("mj") => 1,
            _ => 0,
        };
        text.extend(self.cases.iter().map(|case| figures(&case.name, &case.values, decimals)));
        text += "\\midrule\n";
        text.extend(
            self.totals()
                .iter()
                .zip([3, 0, 0, 0])
                .map(|((name, values), decimals)| figures(name, values, decimals)),
        );
        text + "\\bottomrule\n\\end{tabular}\n"
    }
}

fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        // After a row's end these would be taken for its options.
        '[' | '*' => format!("{{{letter}}}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
