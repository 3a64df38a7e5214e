//! A column of dates as times, once the column has shown which number is the day.

use crate::cell::RawDate;
use crate::sheet::{Column, Sheet};
use crate::statistics::steps;
use crate::{DateOrder, ReadError};

/// `clocks` are each row's seconds after its midnight.
pub fn resolve(
    sheet: &Sheet,
    column: &Column,
    clocks: &[f64],
    chosen: Option<DateOrder>,
    notes: &mut Vec<String>,
) -> Result<Vec<f64>, ReadError> {
    let dates = &column.stamps.dates;
    let times = |order| {
        let mut times = vec![f64::NAN; sheet.rows()];
        let ends = dates.iter().skip(1).map(|(row, _)| *row).chain([clocks.len()]);
        for (&(first, date), end) in dates.iter().zip(ends) {
            let midnight = date.midnight(order).unwrap_or(f64::NAN);
            (first..end.min(clocks.len())).for_each(|row| times[row] = midnight + clocks[row]);
        }
        times
    };
    let open = dates.iter().filter(|(_, date)| date.order.is_none());
    let Some(&(first_row, first)) = open.clone().next() else { return Ok(times(DateOrder::Year)) };
    let misfits = |order| open.clone().filter(move |(_, date)| date.midnight(order).is_none());

    let hint = order_in(&column.name).or(order_in(&column.unit));
    let order = match chosen.or(hint) {
        Some(order) => order,
        None => match [DateOrder::Day, DateOrder::Month, DateOrder::Year]
            .map(|order| misfits(order).count())
        {
            [0, 0, _]
                if first.dotted || open.clone().all(|(_, date)| date.parts[0] == date.parts[1]) =>
            {
                DateOrder::Day
            }
            [0, 0, _] => {
                // In the wrong order, readings that run across midnight leap a month.
                let travel = |order| steps(&times(order)).map(f64::abs).sum::<f64>();
                let (by_day, by_month) = (travel(DateOrder::Day), travel(DateOrder::Month));
                let is_telling = clocks.len() > 2 * dates.len()
                    && by_day.max(by_month) > 3.0 * by_day.min(by_month);
                if !is_telling {
                    let &(row, date) = open
                        .clone()
                        .find(|(_, date)| date.parts[0] != date.parts[1])
                        .unwrap_or(&(first_row, first));
                    return Err(ReadError::AmbiguousDates {
                        line: sheet.line(row),
                        cell: spell(date),
                    });
                }
                if by_day < by_month { DateOrder::Day } else { DateOrder::Month }
            }
            [day, month, 0] if day > 0 && month > 0 => DateOrder::Year,
            [day, month, _] => {
                if day <= month {
                    DateOrder::Day
                } else {
                    DateOrder::Month
                }
            }
        },
    };
    // A garbled line may be left out, but a date that fits another order means that this one is wrong.
    let fits_another = |(_, date): &&(usize, RawDate)| {
        [DateOrder::Day, DateOrder::Month].iter().any(|&other| date.midnight(other).is_some())
    };
    if let Some(&(row, date)) = misfits(order).find(fits_another) {
        return Err(ReadError::NotADate {
            line: sheet.line(row),
            cell: spell(date),
            order: name(order),
        });
    }
    notes.push(format!("Dates such as {} are read {}.", spell(first), name(order)));
    Ok(times(order))
}

/// As in "Date (MM/DD/YYYY)".
fn order_in(name: &str) -> Option<DateOrder> {
    let letters: String =
        name.to_ascii_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    let spellings =
        [("yymmdd", DateOrder::Year), ("ddmmyy", DateOrder::Day), ("mmddyy", DateOrder::Month)];
    spellings.into_iter().find(|(spelling, _)| letters.contains(spelling)).map(|(_, order)| order)
}

fn spell(date: RawDate) -> String {
    date.parts.map(|part| format!("{part:02}")).join(if date.dotted { "." } else { "/" })
}

fn name(order: DateOrder) -> &'static str {
    match order {
        DateOrder::Day => "day-first",
        DateOrder::Month => "month-first",
        DateOrder::Year => "year-first",
    }
}
