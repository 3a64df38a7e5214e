//! A file as tables, before anything is made of their columns.

use serde::{Deserialize, Serialize};

use crate::places::{self, Connection, Positions};
use crate::sheet::Sheet;
use crate::{FileError, ReadError, ReadOptions, formats};

/// An opened file, as tables of typed columns.
pub struct Document {
    pub name: String,
    /// More than one for an archive.
    pub(crate) sheets: Vec<Sheet>,
}

/// What a table seems to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    Readings,
    Positions,
    Links,
    Movements,
}

impl Document {
    /// `progress` is told the share that has been read.
    pub fn open(
        name: &str,
        bytes: &[u8],
        options: &ReadOptions,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, FileError> {
        let sheets =
            formats::read(name, bytes, options, progress).map_err(|cause| cause.in_file(name))?;
        Ok(Self { name: name.to_owned(), sheets })
    }

    pub fn holds(&self, contents: Contents) -> bool {
        self.sheets.iter().any(|sheet| places::contents(sheet) == contents)
    }

    pub fn positions(&self) -> Result<Positions, FileError> {
        self.read(Contents::Positions, places::positions)
    }

    pub fn links(&self) -> Result<Vec<Connection>, FileError> {
        self.read(Contents::Links, places::links)
    }

    fn read<T>(
        &self,
        contents: Contents,
        read: fn(&Sheet) -> Result<T, ReadError>,
    ) -> Result<T, FileError> {
        let sheet = self.sheets.iter().find(|sheet| places::contents(sheet) == contents);
        read(sheet.unwrap_or(&self.sheets[0])).map_err(|cause| cause.in_file(&self.name))
    }
}
