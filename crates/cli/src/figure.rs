//! Charts as SVG and PNG files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use quietmote_charts::{Chart, Cursor, EnergyChart, Figure, KindsChart, LifetimeChart, Map};
use quietmote_charts::{MessagesChart, NetworkChart, Scene, Size, Theme, Tint, WindowsChart};
use quietmote_lab::{Experiment, Report, Run};
use resvg::{tiny_skia, usvg};

use crate::output;

const SPAN_EPOCHS: usize = 48;

#[derive(Args)]
pub struct FigureOptions {
    /// Draw a chart to this .svg or .png file
    #[arg(long = "figure", value_name = "FILE", value_parser = picture_path, group = "picture")]
    pub path: Option<PathBuf>,
    /// Which chart. Top-k has energy, kinds, lifetime, windows, network, spent and deaths; the other
    /// labs have picture, and one for each of their panels [default: the first]
    #[arg(long, requires = "path")]
    pub chart: Option<String>,
    /// The method that is drawn or shown [default: the last, or the lab's own]
    #[arg(long, requires = "picture")]
    pub method: Option<String>,
    /// The epoch at the cursor [default: the last, or where the page opens]
    #[arg(long, requires = "picture")]
    pub epoch: Option<usize>,
    /// The epochs across the picture
    #[arg(long, requires = "picture", value_parser = RangedU64ValueParser::<usize>::new().range(2..))]
    pub span: Option<usize>,
    /// The channel that a panel is about [default: the first]
    #[arg(long, requires = "picture")]
    pub channel: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Each method's energy over time
    Energy,
    /// The same by kind of message
    Kinds,
    /// First death, half dead and loss of contact
    Lifetime,
    /// Readings and their filters
    Windows,
    /// A map of the readings and messages
    Network,
    /// A map of the energy spent
    Spent,
    /// A map of who dies first
    Deaths,
}

pub fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_picture = [".svg", ".png"].iter().any(|end| text.to_ascii_lowercase().ends_with(end));
    is_picture.then(|| text.into()).ok_or("the name must end in .svg or .png")
}

/// About a journal's column for one panel, and its page for more.
pub fn size_for(panels: usize) -> Size {
    match panels {
        ..=1 => Size { width: 600.0, height: 380.0 },
        4 => Size { width: 900.0, height: 640.0 },
        _ => Size { width: 960.0, height: 40.0 + 300.0 * panels.min(9).div_ceil(3) as f64 },
    }
}

impl FigureOptions {
    pub fn save_run(
        &self,
        experiment: &Experiment,
        runs: &[Run],
        reports: &[&Report],
    ) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let (setup, size, reports) = (&experiment.setup, size_for(1), reports.to_vec());
        let link = setup.scenario.link();
        let save = |title: &str, chart: &dyn Chart| save(path, title, chart, size, &link);
        let is_wanted = |run: &&Run| self.method.as_ref().is_none_or(|id| *id == run.report.name);
        let run = runs
            .iter()
            .rfind(is_wanted)
            .context("--method: it is not among the scenario's methods; to draw an external one, give its events as topk.events")?;
        let (epoch, watched) =
            (self.epoch.unwrap_or(setup.epochs.end - 1), vec![run.report.method]);
        ensure!(
            setup.epochs.contains(&epoch),
            "--epoch: epochs {} to {} are metered",
            setup.epochs.start,
            setup.epochs.end - 1
        );
        let lifetime =
            || run.report.lifetime.as_ref().context("this chart needs battery.capacity_j");

        let span = self.span.map_or(SPAN_EPOCHS, |span| span.min(setup.epochs.end)) as f64;
        let frames = run.frames(
            experiment,
            epoch.saturating_sub(WindowsChart::frames_needed(span))..epoch + 1,
            None,
        );
        let (frames, time) = (frames.iter().collect(), epoch as f64);
        let scene = &Scene {
            setup,
            frames,
            time,
            played: usize::MAX,
            knows: false,
            is_asking: false,
            selected: None,
            lit: None,
        };
        let (frame, map) = (scene.now(), &Map::new(&setup.network, size));
        let battery_mj = setup.battery_mj.unwrap_or(run.report.busiest_node_mj());
        let nodes = |tint| NetworkChart {
            scene,
            map,
            network: frame.network(setup),
            carried: None,
            battery_mj,
            tint,
        };
        let titled = |what: &str| {
            format!("{what}, {}, epoch {epoch}", quietmote_charts::format::method(&run.report))
        };
        let chart = self.chart.as_deref().unwrap_or("energy");
        let Ok(kind) = Kind::from_str(chart, false) else {
            let names = Kind::value_variants().iter().filter_map(Kind::to_possible_value);
            let names: Vec<String> = names.map(|name| name.get_name().to_owned()).collect();
            bail!("--chart: this lab has {}, but no {chart}", names.join(", "));
        };
        match kind {
            Kind::Energy => {
                let span = setup.epochs.start as f64
                    ..(setup.epochs.end - 1).max(setup.epochs.start + 1) as f64;
                save("Energy over time", &EnergyChart { setup, reports, watched, epoch, span })
            }
            Kind::Kinds => save("Energy by kind of message", &KindsChart { reports, watched }),
            Kind::Lifetime => {
                lifetime().and_then(|_| save("Lifetime", &LifetimeChart { reports, watched }))
            }
            Kind::Windows => {
                let values = WindowsChart::value_range(scene);
                save(
                    &titled("Filter windows"),
                    &WindowsChart { scene, span, values, is_touchable: false },
                )
            }
            Kind::Network => {
                let messages =
                    MessagesChart { setup, map, frame, cursor: Cursor::end_of(epoch), lit: None };
                save(&titled("Network"), &(nodes(Tint::Readings), messages))
            }
            Kind::Spent => save(
                &titled("Energy spent"),
                &nodes(Tint::Spent(frame.node_energy_mj.iter().copied().fold(1e-9, f64::max))),
            ),
            Kind::Deaths => save(&titled("Who dies first"), &nodes(Tint::Lifetimes(lifetime()?))),
        }
    }
}

pub fn save(path: &Path, title: &str, chart: &dyn Chart, size: Size, link: &str) -> Result<()> {
    let figure = Figure { title, chart, size, link };
    let svg = figure.svg(&Theme::LIGHT).map_err(anyhow::Error::msg)?;
    if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg")) {
        return output::save(path, svg.as_bytes());
    }
    // A cluster's nodes may have no fonts, so one is built in.
    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        for font in [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()] {
            fonts.load_font_data(font.to_vec());
        }
        let family = fonts.faces().next().map(|face| face.families[0].0.clone());
        fonts.set_sans_serif_family(family.unwrap_or_default());
        fonts
    });
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers)?;
    let ratio = Figure::PNG_RATIO as f32;
    let (width, height) = (tree.size().width() * ratio, tree.size().height() * ratio);
    let mut picture =
        tiny_skia::Pixmap::new(width as u32, height as u32).context("the picture has no size")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(ratio, ratio), &mut picture.as_mut());
    let mut png = picture.encode_png()?;
    Figure::sign_png(link, &mut png);
    output::save(path, &png)
}
