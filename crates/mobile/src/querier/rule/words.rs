//! A rule's statement as words and numbers, whatever its case and spacing.

/// These make a sentence read well, and mean nothing.
const FILLERS: [&str; 10] = ["the", "is", "are", "than", "of", "with", "a", "to", "then", "score"];

pub struct Words {
    /// The next is last.
    left: Vec<String>,
}

impl Words {
    pub fn of(statement: &str) -> Self {
        let text = statement.to_lowercase().replace('−', "-").replace('≥', ">=").replace('≤', "<=");
        let (mut rest, mut words) = (&text[..], Vec::new());
        while let Some(first) = rest.chars().next() {
            let run =
                |fits: fn(char) -> bool| rest.find(|letter| !fits(letter)).unwrap_or(rest.len());
            let length = match (number_length(rest), first) {
                (Some(length), _) => length,
                (_, '<' | '>' | '=') => run(|letter| "<>=".contains(letter)),
                _ if first.is_alphabetic() => run(|letter| letter.is_alphabetic() || letter == '/'),
                _ => first.len_utf8(),
            };
            let word = &rest[..length];
            let is_gap =
                word.chars().all(|letter| letter.is_whitespace() || ",.:()_-\"“”".contains(letter));
            if !is_gap && !FILLERS.contains(&word) {
                words.push(word.to_owned());
            }
            rest = &rest[length..];
        }
        words.reverse();
        Self { left: words }
    }

    pub fn is_empty(&self) -> bool {
        self.left.is_empty()
    }

    /// Takes the first of these phrases that comes next. Bars part them.
    pub fn take(&mut self, phrases: &str) -> bool {
        let comes_next = |phrase: &&str| {
            let mut ahead = self.left.iter().rev();
            phrase.split(' ').all(|word| ahead.next().is_some_and(|next| next == word))
        };
        let length =
            phrases.split('|').find(comes_next).map_or(0, |found| found.split(' ').count());
        self.left.truncate(self.left.len() - length);
        length > 0
    }

    pub fn take_one<T: Copy>(&mut self, meanings: &[(T, &str)]) -> Option<T> {
        meanings.iter().find(|(_, phrases)| self.take(phrases)).map(|(meaning, _)| *meaning)
    }

    /// A percentage becomes a share.
    pub fn take_number(&mut self) -> Option<f64> {
        let word = self.left.last().filter(|word| number_length(word).is_some())?;
        let number =
            word.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())?;
        self.left.pop();
        Some(if self.take("%|percent") { number / 100.0 } else { number })
    }

    pub fn expected(&self, wanted: &str) -> String {
        match self.left.last() {
            Some(word) => {
                format!("expected {wanted}, not “{}”", word.chars().take(30).collect::<String>())
            }
            None => format!("it ends where {wanted} should follow"),
        }
    }
}

/// Of the number that `text` starts with. A comma before one or two digits marks decimals.
fn number_length(text: &str) -> Option<usize> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with(['-', '+']));
    let mut end = sign + digits(sign);
    end += match text[end..].chars().next() {
        Some('.') if digits(end + 1) > 0 => 1 + digits(end + 1),
        Some(',') if end > sign && (1..=2).contains(&digits(end + 1)) => 1 + digits(end + 1),
        _ => 0,
    };
    if end == sign {
        return None;
    }
    let exponent = ["e-", "e+", "e"].into_iter().find(|mark| text[end..].starts_with(mark));
    let exponent = exponent.map(|mark| (mark.len(), digits(end + mark.len())));
    Some(end + exponent.filter(|(_, digits)| *digits > 0).map_or(0, |(mark, digits)| mark + digits))
}
