//! Archives and workbooks.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use quietmote_trace::ReadOptions;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::harness::{error, read, series, try_read};
use crate::matlab::matlab;

const TABLE: &str = "time,x\n10:00,1.5\n10:01,2.5\n";

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .set_name("About")
        .unwrap()
        .write_row(0, 0, ["serial", "firmware"])
        .unwrap()
        .write_row(1, 0, [8551, 2])
        .unwrap();
    let sheet = workbook.add_worksheet().set_name("Data").unwrap();
    sheet
        .write(0, 1, "River probe")
        .unwrap()
        .write_row(2, 1, ["When", "Temp, \"raw\"", "pH"])
        .unwrap();
    for row in 0..3 {
        let time = ExcelDateTime::from_ymd(2024, 3, 1).unwrap().and_hms(row * 6, 0, 0).unwrap();
        sheet
            .write_with_format(
                3 + u32::from(row),
                1,
                &time,
                &Format::new().set_num_format("d/m/yy h:mm"),
            )
            .unwrap();
        sheet.write(3 + u32::from(row), 2, 1.125 + f64::from(row)).unwrap();
    }
    sheet.write(4, 3, 7).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn archives_read_as_their_contents() {
    assert_eq!(series(&read(gzip(TABLE.as_bytes())).inspect()), ["x: 2 1.5..2.5"]);
    let members = [
        ("logs/b.csv", TABLE),
        ("logs/a.csv", TABLE),
        ("README.txt", "Sensors 1 and 2"),
        ("__MACOSX/._a.csv", "\0"),
        ("places.txt", "a 0 0\nb 5 5\n"),
    ];
    assert_eq!(series(&read(zip(&members)).inspect()), ["a/x: 2 1.5..2.5", "b/x: 2 1.5..2.5"]);
}

#[test]
fn a_workbook_gives_its_fullest_sheet_or_the_chosen_one() {
    let inspection = read(workbook()).inspect();
    assert_eq!(series(&inspection), ["Temp, \"raw\": 3 1.125..3.125", "pH: 1 7..7"]);
    assert_eq!(inspection.last_time.unwrap(), "2024-03-01T12:00:00");
    let options = ReadOptions { sheet: Some("Dat".into()), ..Default::default() };
    let error = try_read(&[("file", &workbook())], &options).err().unwrap();
    assert_eq!(error, "there is no sheet \"Dat\", only About, Data");
}

#[test]
fn a_container_that_is_cut_short_says_so() {
    for (format, bytes) in
        [("gzip", gzip(TABLE.as_bytes())), ("zip", zip(&[("a.csv", TABLE)])), ("MATLAB", matlab())]
    {
        assert!(
            error(&bytes[..bytes.len() - 12])
                .starts_with(&format!("this {format} file is cut short")),
            "{format}"
        );
    }
}

#[test]
fn a_bomb_is_refused() {
    let bomb = gzip(&vec![b'0'; 8 << 20]).repeat(65);
    assert_eq!(error(bomb), "the file is, or unpacks to, more than the limit of 512 MB");
}
