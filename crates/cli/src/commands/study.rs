//! `quietmote run` in the duty-cycle, reconstruction and mobile labs.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result, ensure};
use quietmote_charts::{Chart, Pictures, Size};
use quietmote_lab::{Look, Outline, Panel, Scenario, Score, Study, Table, Words};
use quietmote_lab::{scores_csv, scores_json};
use rayon::prelude::*;

use super::run::Options;
use crate::figure::{self, FigureOptions};
use crate::inputs::{Inputs, Memory};
use crate::output::{self, printable};

pub fn execute(options: &Options, inputs: &Inputs) -> Result<()> {
    ensure!(options.external.is_empty(), "--external: only the top-k lab takes external methods");
    ensure!(options.nodes.is_none(), "--nodes: only the top-k lab has a table of nodes");
    let (scenario, figure) = (&inputs.scenario, &options.figure);
    let study = inputs.study(scenario, &mut Memory::default())?;
    let (outline, methods) = (study.outline(), scenario.methods());
    let look = look(figure, scenario, &outline)?;
    let panel = |option: &str, id: &str| {
        let ids = [Panel::PICTURE].into_iter().chain(outline.tabs.iter().map(|tab| &tab.id[..]));
        let ids: Vec<&str> = ids.collect();
        ensure!(ids.contains(&id), "{option}: this lab has {}, but no {id}", ids.join(", "));
        Ok(study.panel(id, &look, &mut |_, _| {}))
    };
    if let Some(path) = &figure.path {
        let mut panel = panel("--chart", figure.chart.as_deref().unwrap_or(Panel::PICTURE))?;
        ensure!(!panel.pictures.is_empty(), "--chart: {}", words(&panel).trim());
        panel.thin();
        let size =
            Size { width: 960.0, height: if figure.chart.is_some() { 320.0 } else { 480.0 } };
        figure::save(path, &panel.title, &Pictures(&panel.pictures), size, &scenario.link())?;
    }
    if let Some(path) = &options.events {
        let write = || {
            let mut file = BufWriter::new(File::create(path)?);
            methods.iter().try_for_each(|method| study.write_events(method, &mut file))?;
            file.flush()
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
    }
    if let Some(id) = &options.show {
        let panel = panel("--show", id)?;
        let numbers = if panel.pictures.is_empty() {
            String::new()
        } else {
            table(&Pictures(&panel.pictures).table())
        };
        let heading = printable(&format!("{}. {}", panel.title, panel.caption));
        return output::print(&format!("{}\n\n{}{numbers}", heading.trim_end(), words(&panel)));
    }
    let run = |method: &&str| Study::run(&*study, method, &mut |_, _| {});
    let scores: Vec<Score> = methods.par_iter().with_max_len(1).map(run).collect();
    output::print(&match (options.json, options.csv) {
        (true, _) => scores_json(scenario, &outline.notes, &scores),
        (_, true) => scores_csv(scenario, &scores),
        _ => results(&outline, &scores),
    })
}

fn look(options: &FigureOptions, scenario: &Scenario, outline: &Outline) -> Result<Look> {
    let (opening, timeline) = (Look::opening(outline), &outline.timeline);
    let method = options.method.clone().unwrap_or(opening.method);
    ensure!(
        scenario.methods().contains(&&method[..]),
        "--method: the scenario does not run {method}"
    );
    let is_used = |name: &String| outline.channels.contains(&(name.clone(), true));
    ensure!(
        options.channel.iter().all(is_used),
        "--channel: it is not among the scenario's channels"
    );
    let cursor = options.epoch.unwrap_or(timeline.start);
    ensure!(cursor < timeline.steps.max(1), "--epoch: the last is {}", timeline.steps.max(1) - 1);
    let window = timeline.window(cursor as f64, options.span.unwrap_or(timeline.span) as f64);
    Ok(Look { method, channel: options.channel.clone(), cursor: cursor as f64, window })
}

fn table(Table { columns, rows }: &Table) -> String {
    let cells = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect();
    output::aligned(cells(columns), rows.iter().map(cells)) + "\n"
}

fn results(outline: &Outline, scores: &[Score]) -> String {
    let names = outline.columns.iter().map(|(name, _)| &name[..]);
    let row =
        |score: &Score| [score.row.method.clone()].into_iter().chain(score.shown.clone()).collect();
    let results = Table::new(
        &["method"].into_iter().chain(names).collect::<Vec<_>>(),
        scores.iter().map(row),
    );
    let remarks = scores
        .iter()
        .filter_map(|score| Some(format!("{}: {}", score.row.method, score.remark()?)));
    let notes: String =
        remarks.chain(outline.notes.clone()).map(|note| printable(&note) + "\n").collect();
    format!("{}\n\n{}\n{notes}", printable(&outline.heading), table(&results))
}

fn words(panel: &Panel) -> String {
    let spell = |words: &Words| match words {
        Words::Text(text) | Words::Warning(text) => printable(&text.replace('*', "")) + "\n\n",
        Words::Table(caption, cells) => format!("{}\n{}\n", printable(caption), table(cells)),
        Words::Listing { file_name, text, .. } => {
            let lines: String = text.lines().map(|line| printable(line) + "\n").collect();
            format!("==> {} <==\n{lines}\n", printable(file_name))
        }
        Words::Button(..) => String::new(),
    };
    panel.words.iter().map(spell).collect()
}
