//! A problem that is made of pasted texts, with no folder.

use std::io;

use tiltile_format::Statement;

use super::{plain, read_format, statement};
use crate::fault::FolderError;
use crate::files::{ProblemFiles, Tree};
use crate::package::Package;
use crate::program::Program;

/// A text, and the name that it has in messages. A program's name gives its language.
pub struct PastedFile {
    pub name: String,
    pub text: String,
}

impl ProblemFiles for PastedFile {
    fn paths(&self) -> Vec<String> {
        vec![self.name.clone()]
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Ok(self.text.clone().into_bytes())
    }

    fn testlib_outside(&self) -> Option<Vec<u8>> {
        None
    }
}

impl Package {
    /// Returns what [`Self::read`] makes of these parts and an empty folder. It leaves out the readers of
    /// folders, which would make the playground larger.
    pub fn pasted(
        accepted: &PastedFile,
        page: &Statement,
        format: Option<&PastedFile>,
    ) -> Result<Self, FolderError> {
        let mut package = plain::empty_package(None);
        package.format = format.map(|it| read_format(&Tree::new(it), &it.name)).transpose()?;
        statement::add(page, &mut package)?;
        package.accepted.push(Program::read(&Tree::new(accepted), &accepted.name)?);
        package.widen_tolerance(page.samples.iter().filter_map(|it| it.answer.as_deref()));
        Ok(package)
    }
}
