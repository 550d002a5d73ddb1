//! `.tiltile-grade.json`: every grade in an output folder, and which files there are tiltile's.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use tiltile_judge::problem::ProblemName;

use super::exports::Owner;
use crate::page::class::Row;

pub const NAME: &str = ".tiltile-grade.json";
pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub version: u32,
    /// A folder holds the grades of one problem.
    pub problem: ProblemName,
    /// By their paths in the folder.
    pub files: BTreeMap<String, Written>,
    /// The rows of the sheet, in order. None is ever removed.
    pub records: Vec<Record>,
    /// For each record's origin, the files there that are no student's.
    pub unowned: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize, Deserialize)]
pub struct Written {
    /// A record's key, so that one student's page never becomes another's.
    pub owner: String,
    /// What we last wrote there comes last. It may follow what it was to replace.
    pub digests: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// A tool is missing or broken. It is tried again on every run, as the next is.
    Failed,
    #[default]
    Unfinished,
    /// The score stands, and the page lacks its lines and fix.
    Scored,
    Done,
}

/// One submission and its result.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// Differs from that of every other record.
    pub key: String,
    /// The full path of the folder or archive that it came from. Version 1 did not record that.
    pub origin: Option<String>,
    /// Whether that no longer had it when it was last graded.
    pub is_withdrawn: bool,
    /// Of the student's own files.
    pub files_digest: String,
    /// Of everything that bears on the result.
    pub result_digest: String,
    pub stage: Stage,
    pub row: Row,
    /// The grades that it had before it was judged again, oldest first.
    pub earlier: Vec<Grade>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub problem: ProblemName,
    pub verdict: String,
    pub score: usize,
}

/// A submission of the class that is being graded.
pub struct Arrival {
    pub row: Row,
    /// The other names and IDs under which an earlier release may have recorded it.
    pub aliases: Vec<Owner>,
    pub files_digest: String,
}

/// Whether a record is an arrival's, given that they have the same name and ID.
type MatchRule<'a> = &'a dyn Fn(&Record, &Arrival) -> bool;

impl Manifest {
    pub fn new(problem: ProblemName) -> Self {
        Self {
            version: VERSION,
            problem,
            files: BTreeMap::new(),
            records: Vec::new(),
            unowned: BTreeMap::new(),
        }
    }

    /// Returns the number of each arrival's record, and adds those that are new. A student keeps
    /// their record if their files are the same, or come from the same `origin`. Other work under
    /// that name gets a record of its own, since it may be late or a namesake's.
    pub fn enrol(&mut self, origin: &str, arrivals: &[Arrival]) -> Vec<usize> {
        let mut unclaimed = HashMap::<_, Vec<usize>>::new();
        for (number, Record { row, .. }) in self.records.iter().enumerate() {
            unclaimed.entry((&row.student, &row.id)).or_default().push(number);
        }
        let is_from_here = |record: &Record| record.origin.as_deref() == Some(origin);
        let closest_first: [MatchRule; 5] = [
            &|record, new| record.files_digest == new.files_digest,
            &|record, new| is_from_here(record) && record.row.files == new.row.files,
            &|record, new| record.origin.is_none() && new.row.files.contains(&record.row.file),
            &|record, _| is_from_here(record),
            &|record, _| record.origin.is_none(),
        ];
        let mut found = vec![None; arrivals.len()];
        for is_match in closest_first {
            for (new, found) in arrivals.iter().zip(&mut found).filter(|(_, it)| it.is_none()) {
                let aliases = new.aliases.iter().map(|owner| (&owner.name, &owner.id));
                *found =
                    [(&new.row.student, &new.row.id)].into_iter().chain(aliases).find_map(|key| {
                        let numbers = unclaimed.get_mut(&key)?;
                        let at = numbers.iter().position(|&it| is_match(&self.records[it], new))?;
                        Some(numbers.remove(at))
                    });
            }
        }

        let claimed = HashSet::<_>::from_iter(found.iter().flatten().copied());
        for (number, record) in self.records.iter_mut().enumerate() {
            record.is_withdrawn |= is_from_here(record) && !claimed.contains(&number);
        }
        let mut enrol = |(new, found): (&Arrival, Option<usize>)| {
            let number = found.unwrap_or(self.records.len());
            if found.is_none() {
                let key = format!("#{number}");
                self.records.push(Record { key, row: new.row.clone(), ..Record::default() });
            }
            let record = &mut self.records[number];
            (record.origin, record.is_withdrawn) = (Some(origin.into()), false);
            record.files_digest.clone_from(&new.files_digest);
            record.row.class.clone_from(&new.row.class);
            number
        };
        arrivals.iter().zip(found).map(&mut enrol).collect()
    }
}

impl Record {
    pub fn is_scored(&self) -> bool {
        matches!(self.stage, Stage::Scored | Stage::Done)
    }

    /// The grade in its row, taken to be for `problem`.
    pub fn grade(&self, problem: &ProblemName) -> Option<Grade> {
        Some(Grade {
            problem: problem.clone(),
            verdict: self.row.verdict.clone(),
            score: self.row.score?,
        })
    }

    /// Replaces the row with one that has no result, and keeps its grade for `problem` as an earlier one.
    pub fn reopen(&mut self, problem: &ProblemName, row: Row) {
        self.earlier.extend(self.grade(problem).filter(|grade| !self.earlier.contains(grade)));
        (self.stage, self.row) = (Stage::Unfinished, row);
    }
}
