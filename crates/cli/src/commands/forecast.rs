//! `quietmote forecast`: fits one series of a file, and forecasts past its end.

mod fits;
mod series;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use quietmote_forecast::Order;
use serde_json::{Value, json};

use self::fits::Fit;
use self::series::Series;
use crate::output::{aligned, print, printable};

const MAX_HORIZON: usize = 10_000;
const MAX_LAGS: usize = 48;

#[derive(Args)]
pub struct Options {
    /// A file of readings, or a bare column of numbers
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    /// The model to fit
    #[arg(long)]
    model: Model,
    /// How many readings to forecast
    #[arg(long, value_name = "H")]
    horizon: usize,
    /// The column to forecast [default: the first]
    #[arg(long, value_name = "C")]
    channel: Option<String>,
    /// The node to forecast, in a file of several [default: the first]
    #[arg(long)]
    node: Option<String>,
    /// Fit only the latest N readings
    #[arg(long, value_name = "N")]
    last: Option<usize>,
    /// For arima: the order [default: chosen by KPSS tests and AICc]
    #[arg(long, value_name = "p,d,q", allow_hyphen_values = true)]
    order: Option<String>,
    /// For gp: how many readings a forecast starts from [default: the best of 1 to 5]
    #[arg(long, value_name = "P")]
    lags: Option<usize>,
    /// For gm11: fit again after each forecast value
    #[arg(long)]
    rolling: bool,
    /// For gm11: print the forecast even if it runs away
    #[arg(long)]
    unguarded: bool,
    /// Override one guess, as in trace.read.dates=day-first; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Model {
    /// The grey model GM(1,1)
    Gm11,
    /// ARIMA, by exact maximum likelihood
    Arima,
    /// A Gaussian process of the next change
    Gp,
}

impl Model {
    fn name(self) -> String {
        self.to_possible_value().expect("no model is hidden").get_name().to_owned()
    }

    /// The most steps of a series that fit in a few seconds.
    fn capacity(self, order: Option<Order>) -> usize {
        match (self, order) {
            (Self::Gp, _) => 1_000,
            (Self::Arima, Some(Order { p, q, .. })) if p + q > 6 => 2_000,
            _ => 100_000,
        }
    }
}

impl Options {
    fn check(&self) -> Result<()> {
        let Self { horizon, lags, last, .. } = *self;
        let own_flags = [
            ("--order", self.order.is_some(), Model::Arima),
            ("--lags", lags.is_some(), Model::Gp),
            ("--rolling", self.rolling, Model::Gm11),
            ("--unguarded", self.unguarded, Model::Gm11),
        ];
        for (flag, is_given, owner) in own_flags {
            ensure!(
                !is_given || self.model == owner,
                "{flag} is only for --model {}",
                owner.name()
            );
        }
        for (flag, value, most) in
            [("--horizon", Some(horizon), MAX_HORIZON), ("--lags", lags, MAX_LAGS)]
        {
            let Some(value) = value else { continue };
            ensure!((1..=most).contains(&value), "{flag} must be from 1 to {most}, not {value}");
        }
        ensure!(last != Some(0), "--last 0 leaves no readings to fit");
        Ok(())
    }
}

pub fn execute(options: &Options) -> Result<()> {
    options.check()?;
    let Options { model, horizon, .. } = *options;
    let parse = |text: &str| text.parse::<Order>().with_context(|| format!("--order {text}"));
    let order = options.order.as_deref().map(parse).transpose()?;
    let series = Series::read(options, model.capacity(order))?;
    let fit = match model {
        Model::Gm11 => fits::grey(&series, horizon, options.rolling, !options.unguarded),
        Model::Arima => fits::arima(&series, horizon, order),
        Model::Gp => fits::process(&series, horizon, options.lags),
    };
    let fit = fit.with_context(|| format!("cannot forecast {}", series.name))?;
    print(&if options.json { as_json(model, &series, fit) } else { describe(&series, &fit) })
}

fn as_json(model: Model, series: &Series, fit: Fit) -> String {
    let Fit { mut parameters, forecast, bands, notes, .. } = fit;
    parameters["name"] = json!(model.name());
    parameters["training_points"] = json!(series.reading_count());
    let (lower, upper) = bands.map(|bands| bands.into_iter().collect::<(Vec<_>, Vec<_>)>()).unzip();
    let printed = json!({
        "channel": series.name,
        "unit": series.unit,
        "forecast": forecast,
        "lower": lower,
        "upper": upper,
        "times": (0..forecast.len()).map(|step| series.time_ahead(step)).collect::<Option<Vec<_>>>(),
        "model": parameters,
        "notes": series.notes.iter().chain(&notes).collect::<Vec<_>>(),
    });
    format!("{printed:#}\n")
}

fn describe(series: &Series, fit: &Fit) -> String {
    let heading =
        format!("{} of {}, from {} readings", fit.title, series.name, series.reading_count());
    let forecast = match series.unit.as_str() {
        "" => "forecast".to_owned(),
        unit => printable(&format!("forecast ({unit})")),
    };
    let mut heads = vec!["step".to_owned()];
    heads.extend(series.time_ahead(0).map(|_| "time".to_owned()));
    heads.push(forecast);
    heads.extend(fit.bands.iter().flat_map(|_| ["95% from", "to"]).map(str::to_owned));
    let row = |(step, &value): (usize, &f64)| {
        let band = fit.bands.iter().flat_map(|bands| <[f64; 2]>::from(bands[step]));
        let numbers = [value].into_iter().chain(band).map(number);
        [(step + 1).to_string()].into_iter().chain(series.time_ahead(step)).chain(numbers).collect()
    };
    let table = aligned(heads, fit.forecast.iter().enumerate().map(row));
    let notes: Vec<String> = series.notes.iter().chain(&fit.notes).map(|n| printable(n)).collect();
    let (heading, parameters) = (printable(&heading), list(&fit.parameters).join("\n"));
    format!("{heading}\n{parameters}\n\n{table}\n\n{}", notes.join("\n")).trim_end().to_owned()
        + "\n"
}

/// A line for each parameter that has a value.
fn list(parameters: &Value) -> Vec<String> {
    let lines = |(name, value): (&String, &Value)| {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let spell = |value: &Value| match value.as_u64() {
            Some(count) => Some(count.to_string()),
            None => value.as_f64().map(number),
        };
        match values.iter().filter_map(spell).collect::<Vec<_>>().join(", ") {
            text if text.is_empty() => list(value),
            text => vec![format!("  {} = {text}", name.replace('_', " "))],
        }
    };
    parameters.as_object().into_iter().flatten().flat_map(lines).collect()
}

/// To six figures, or more where the whole part has more.
fn number(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size @ 1e-4..1e12 => format!("{value:.*}", (5.0 - size.log10().floor()).max(0.0) as usize),
        _ => format!("{value:.5e}"),
    }
}
