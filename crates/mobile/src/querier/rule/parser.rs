//! Each statement is a mode, perhaps its parameter and period, and perhaps a condition.

use quietmote_trace::Point;

use super::words::Words;
use super::{Among, Comparison, Condition, Rule, Subject, Test, Usual};
use crate::querier::{Around, Feature, Mode, Region, Strategy};

const MAX_CHARACTERS: usize = 4000;
const WHILE: &str = "while|if|when|whenever|as long as";

impl Rule {
    /// Statements end at a semicolon or a line's end, and `#` starts a comment.
    pub fn parse(text: &str, usual: Usual) -> Result<Self, String> {
        if text.chars().count() > MAX_CHARACTERS {
            return Err(format!("a rule can have {MAX_CHARACTERS} characters"));
        }
        let (mut cases, mut otherwise) = (Vec::new(), None);
        for (number, line) in (1..).zip(text.lines()) {
            let statements = line.split('#').next().unwrap_or_default().split(';').map(Words::of);
            for mut words in statements.filter(|words| !words.is_empty()) {
                match statement(&mut words, usual)
                    .map_err(|cause| format!("line {number}: {cause}"))?
                {
                    (Some(condition), strategy) => cases.push((condition, strategy)),
                    (None, strategy) if otherwise.is_none() => otherwise = Some(strategy),
                    (None, _) => {
                        return Err(format!(
                            "line {number}: only one statement can go without a condition; add \
                             one, such as “while any reading is above 50”"
                        ));
                    }
                }
            }
        }
        let missing = "say what to do when no condition holds, with a line such as “sample”";
        Ok(Self { cases, otherwise: otherwise.ok_or(missing)? })
    }
}

fn statement(words: &mut Words, usual: Usual) -> Result<(Option<Condition>, Strategy), String> {
    let clause = |words: &mut Words| words.take(WHILE).then(|| condition(words)).transpose();
    words.take("otherwise|else|normally");
    let before = clause(words)?;
    let strategy = Strategy { mode: mode(words, usual)?, period_s: period_s(words, usual)? };
    let condition = if before.is_some() { before } else { clause(words)? };
    words.take("otherwise");
    match (words.is_empty(), &condition) {
        (true, _) => Ok((condition, strategy)),
        (false, None) => Err(words.expected("“every”, “while” or the line’s end")),
        (false, Some(_)) => Err(words.expected("“and”, “or” or the line’s end")),
    }
}

fn mode(words: &mut Words, usual: Usual) -> Result<Mode, String> {
    if words.take("flood|flooding") {
        Ok(Mode::Flooding)
    } else if words.take("sample|sampling") {
        share(words, usual.sample_share).map(Mode::Sampling)
    } else if words.take("forward|probabilistic|gossip") {
        share(words, usual.probability).map(Mode::Probabilistic)
    } else if words.take("ask|location") {
        region(words, usual.region).map(Mode::Location)
    } else {
        Err(words.expected("“flood”, “sample”, “forward” or “ask”"))
    }
}

fn share(words: &mut Words, usual: f64) -> Result<f64, String> {
    words.take("probability");
    let share = words.take_number().unwrap_or(usual);
    words.take("nodes");
    let error = "a share must be from 0 to 100%, written as 30% or 0.3";
    (0.0..=1.0).contains(&share).then_some(share).ok_or(error.to_owned())
}

fn region(words: &mut Words, usual: Region) -> Result<Region, String> {
    let is_promised = words.take("within");
    let radius_m = match words.take_number() {
        Some(number) => {
            number * words.take_one(&[(1.0, "m|metres|meters"), (1e3, "km")]).unwrap_or(1.0)
        }
        None if is_promised => return Err(words.expected("a distance, such as “300 m”")),
        None => usual.radius_m,
    };
    words.take("around|near|from");
    let named = [(Around::Querier, "querier|base|me"), (Around::Peak, "peak|highest reading")];
    let around = match (words.take_one(&named), words.take_number()) {
        (Some(named), None) => named,
        (None, None) => usual.around,
        (None, Some(x)) => {
            let y = words.take_number().ok_or_else(|| words.expected("a y, as in “(200, 50)”"))?;
            Around::Point(Point { x, y })
        }
        (Some(_), Some(_)) => {
            return Err("put the distance first, as in “ask within 300 m of the peak”".to_owned());
        }
    };
    (radius_m > 0.0)
        .then_some(Region { around, radius_m })
        .ok_or("a distance must be above zero".to_owned())
}

fn period_s(words: &mut Words, usual: Usual) -> Result<f64, String> {
    if !words.take("every|each") {
        return Ok(usual.period_s);
    }
    let units = [
        (1.0, "s|sec|secs|second|seconds"),
        (60.0, "min|mins|minute|minutes"),
        (3600.0, "h|hour|hours"),
    ];
    let period_s = match (words.take_number(), words.take_one(&units)) {
        (None, None) => return Err(words.expected("a time, such as “20 s”")),
        (number, unit) => number.unwrap_or(1.0) * unit.unwrap_or(1.0),
    };
    let error = || format!("the period must be from {} s to a day", Strategy::LEAST_PERIOD_S);
    (Strategy::LEAST_PERIOD_S..=86_400.0).contains(&period_s).then_some(period_s).ok_or_else(error)
}

/// "And" binds more tightly than "or".
fn condition(words: &mut Words) -> Result<Condition, String> {
    let (mut alternatives, mut all) = (Vec::new(), Vec::new());
    loop {
        all.push(test(words)?);
        if !words.take("and") {
            alternatives.push(std::mem::take(&mut all));
            if !words.take("or") {
                return Ok(alternatives);
            }
        }
    }
}

fn test(words: &mut Words) -> Result<Test, String> {
    let subject = subject(words)?;
    let comparison = words.take_one(&[
        (Comparison::Above, "above|over|exceeds|exceed|more|greater|higher|>"),
        (Comparison::Below, "below|under|less|fewer|lower|<"),
        (Comparison::AtLeast, "at least|>="),
        (Comparison::AtMost, "at most|<="),
    ]);
    let comparison =
        comparison.ok_or_else(|| words.expected("“above”, “below”, “at least” or “at most”"))?;
    let limit = words.take_number().ok_or_else(|| words.expected("a number"))?;
    words.take(match subject {
        Subject::Battery(_) => "j|joules",
        Subject::Feature(Feature::Age | Feature::Wait) => "s|seconds",
        Subject::Feature(Feature::Speed) => "m/s",
        _ => "",
    });
    Ok(Test { subject, comparison, limit })
}

fn subject(words: &mut Words) -> Result<Subject, String> {
    if let Some(feature) = words.take_one(&Feature::ALL) {
        return Ok(Subject::Feature(feature));
    } else if words.take("replies|number replies") {
        return Ok(Subject::Replies);
    }
    let among = words.take_one(&[
        (Among::Any, "any|some"),
        (Among::Every, "every|all"),
        (Among::Mean, "mean|average"),
        (Among::Highest, "highest|max|maximum"),
        (Among::Lowest, "lowest|min|minimum"),
    ]);
    if words.take("reading|readings|value|values") {
        Ok(Subject::Reading(among.unwrap_or(Among::Any)))
    } else if words.take("battery|batteries|energy") {
        Ok(Subject::Battery(among.unwrap_or(Among::Any)))
    } else if among.is_some() {
        Err(words.expected("“reading” or “battery”"))
    } else {
        let features = Feature::ALL.map(|(_, name)| name).join(", ");
        Err(words.expected(&format!("one of: any reading, any battery, replies, {features}")))
    }
}
