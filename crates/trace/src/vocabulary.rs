//! What loggers and platforms call things. Each list is words apart by spaces.

use crate::TimeUnit;

pub const TIME: &str = "time timestamp date datetime ts epoch millis micros elapsed uptime unix \
                        unixtime utc gmt created received published changed updated datum zeit \
                        uhrzeit tijd fecha hora tiempo temps heure";
/// A column with only such words may hold the number of a node.
pub const NODE: &str = "node nodeid mote moteid device deviceid dev deveui eui sensor sensorid \
                        station stationid entity series logger mac stn";
/// These name a node only where there are several.
pub const PLACE: &str = "site name location topic host room source tag id serial address addr";
pub const NUMBERING: &str = "id ids no nr num number code name serial sn uid";
pub const CHANNEL: &str =
    "field variable parameter metric channel quantity characteristic measurand property type";
pub const VALUE: &str = "value state val reading result measurement";
pub const COUNTER: &str = "record rec seq sequence index idx row sample step round fcnt cnt \
                           counter entry table scan frame";
pub const BOOKKEEPING: &str = "flag flags qc qa qn quality cd qualifier status crc checksum \
                               version firmware port fport qos retain alarm poc ver";
pub const CALENDAR: &str = "year month week weekday dow day hour minute second seconds ms season";
pub const SENDER: &str = "from source src sender tx";
pub const RECEIVER: &str = "to target dst destination receiver rx";
pub const LATITUDE: &str = "lat latitude";
pub const LONGITUDE: &str = "lon lng long longitude";

const UNITS: &str = "c f k degc degf deg degt degrees celsius fahrenheit pa hpa kpa mbar mb bar \
                     psi inhg mmhg v mv volts a ma w kw wh kwh lx lux ppm ppb m cm mm km ft in \
                     mph kph kt knots nmi db dbm dba hz s sec ms ntu fnu psu ppt su rh pct \
                     percent g kg l rpm";

const QUANTITIES: [(&str, &str); 13] = [
    ("dew point", "dew dewp dewpoint"),
    ("temperature", "temp tmp ta tt tair airt atmp wtmp ptemp airtemp degc degf celsius"),
    ("humidity", "hum rh rf humid feuchte feuchtigkeit luftfeuchtigkeit vochtigheid humedad"),
    ("pressure", "pres press baro hpa druck luftdruck luchtdruk"),
    ("voltage", "volt volts battery batt bat vbat battv"),
    ("light", "lux illuminance par"),
    ("pH", "ph"),
    ("oxygen", "do odo"),
    ("conductivity", "cond spcond ec"),
    ("wind", "wspd windspeed gust"),
    ("level", "stage depth"),
    ("CO2", "co2"),
    ("signal", "rssi rsrp dbm snr"),
];

/// A column's name as lower-case words.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

impl Words {
    /// Splits at punctuation, at the humps of camelCase and before digits.
    pub fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let mut before = [' ', ' '];
        for letter in name.chars().take(200) {
            let is_hump =
                letter.is_uppercase() && before[1].is_lowercase() && before[0].is_alphabetic();
            let opens_number =
                letter.is_numeric() && before[1].is_alphabetic() && !spaced.ends_with("co");
            spaced.extend((is_hump || opens_number).then_some(' '));
            spaced.extend(if letter.is_alphanumeric() { letter } else { ' ' }.to_lowercase());
            before = [before[1], letter];
        }
        Self(spaced.split_whitespace().map(str::to_owned).collect())
    }

    pub fn any_in(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(word, list))
    }

    pub fn all_in(&self, lists: &[&str]) -> bool {
        !self.0.is_empty() && self.0.iter().all(|word| lists.iter().any(|list| is_in(word, list)))
    }

    pub fn ends_in(&self, list: &str) -> bool {
        self.0.last().is_some_and(|word| is_in(word, list))
    }

    pub fn quantity(&self) -> Option<&'static str> {
        let names = |(quantity, synonyms): &(&str, &str)| {
            self.any_in(synonyms)
                || self.0.iter().any(|word| word.starts_with(&quantity[..quantity.len().min(8)]))
        };
        if self.0 == ["t"] {
            return Some("temperature");
        }
        QUANTITIES.into_iter().find(names).map(|(quantity, _)| quantity)
    }

    pub fn time_unit(&self) -> Option<TimeUnit> {
        let units = [
            (TimeUnit::Nanoseconds, "ns nanoseconds"),
            (TimeUnit::Microseconds, "us µs micros microseconds"),
            (TimeUnit::Milliseconds, "ms msec millis milliseconds"),
            (TimeUnit::Seconds, "s sec secs seconds"),
            (TimeUnit::Minutes, "min mins minutes"),
            (TimeUnit::Hours, "h hr hrs hours"),
            (TimeUnit::Days, "d days"),
        ];
        units.into_iter().find(|(_, list)| self.any_in(list)).map(|(unit, _)| unit)
    }
}

pub fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn is_unit(text: &str) -> bool {
    let text = text.trim_matches(['(', ')', '[', ']', '*', ' ']);
    let has_symbol = text.contains(['°', 'º', '%', '/', 'µ', '℃'])
        && !text.starts_with(|c: char| c.is_ascii_digit() || c == '/');
    text.chars().count() <= 14
        && (has_symbol
            || text.starts_with("degree")
            || text.split(' ').all(|word| is_in(word, UNITS)))
}

/// The unit in a name such as "Temp (°C)" or "pressure_hPa".
pub fn unit_in(name: &str) -> Option<&str> {
    let bracketed = name.split(['(', '[']).skip(1).filter_map(|rest| rest.split([')', ']']).next());
    // A word after a name is as often a label, as in "room_a", unless the name is a quantity.
    let words: Vec<&str> = name.split([' ', '_', ',']).filter(|word| !word.is_empty()).collect();
    let is_plain = words.len() <= 3 && Words::of(name).quantity().is_some();
    let is_clear = |word: &&str| {
        word.contains(['°', '%', '/'])
            || is_plain && (word.len() > 1 || "CFKV".contains(*word)) && !is_in(word, "in cm l")
    };
    let trailing =
        words.into_iter().skip(1).filter(is_clear).filter(|word| !word.contains(['(', ')']));
    bracketed.chain(trailing).find(|word| is_unit(word))
}

/// The name that is meant: the same, the same in another case, or one of that quantity.
pub fn position_of(names: &[impl AsRef<str>], wanted: &str) -> Option<usize> {
    let by =
        |is_meant: &dyn Fn(&str) -> bool| names.iter().position(|name| is_meant(name.as_ref()));
    by(&|name| name == wanted)
        .or_else(|| by(&|name| name.eq_ignore_ascii_case(wanted)))
        .or_else(|| by(&|name| Words::of(name).quantity() == Some(wanted)))
}
