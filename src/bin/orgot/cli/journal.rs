//! Records each run that a sweep finishes on disk, so that an interrupted sweep can resume.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use orgot::{Error, Observation, Protocol, Result, Results};

/// The start of every line of a journal.
const LINE_PREFIX: &[u8] = br#"[{"experiment":"#;

/// The file `CSV.partial`, with one line of JSON for each finished run. It has no file, and records
/// nothing, if the sweep writes no regular CSV file.
pub struct SweepJournal {
    file: Option<(PathBuf, File)>,
    /// The number of runs that it holds from an earlier sweep and that are not part of this sweep.
    other_run_count: usize,
}

impl SweepJournal {
    /// Opens and locks the journal beside `csv_path`. Returns it with the results that it already
    /// holds for `runs`, which are pairs of a treatment index and a seed.
    pub fn open(
        csv_path: Option<&Path>,
        protocol: &Protocol,
        runs: &[(usize, u32)],
    ) -> Result<(Self, Results)> {
        let mut results = Results::default();
        let Some(csv_path) = csv_path else {
            return Ok((Self { file: None, other_run_count: 0 }, results));
        };
        let path = csv_path.with_added_extension("partial");
        let to_error = |reason: &dyn std::fmt::Display| {
            Error::Io(format!("cannot use {}: {reason}", path.display()))
        };
        let mut file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .map_err(|error| to_error(&error))?;
        // Some network file systems have no locks.
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(to_error(&"another sweep is writing it; give each shard its own --csv"));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(|error| to_error(&error))?;
        // An interruption may have truncated the last line, or filled it with zeros.
        let complete_len = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let last_line = &bytes[complete_len..];
        if !last_line.iter().zip(LINE_PREFIX).all(|(byte, expected)| byte == expected || *byte == 0)
        {
            return Err(to_error(
                &"it is damaged, or is no sweep's journal; move it away to start again",
            ));
        }
        let expected_runs: BTreeSet<_> = runs.iter().collect();
        let mut other_run_count = 0;
        for line in bytes[..complete_len].split_inclusive(|&byte| byte == b'\n') {
            let mut run: Vec<Observation> = serde_json::from_slice(line)
                .map_err(|_| to_error(&"it is damaged; delete it to start again"))?;
            if run.iter().any(|observation| observation.protocol != protocol.id) {
                return Err(to_error(
                    &"it is from another experiment or another release; move it away, or write to another file",
                ));
            }
            run.retain(|observation| {
                expected_runs.contains(&(observation.arm as usize, observation.seed))
            });
            other_run_count += usize::from(run.is_empty());
            run.iter_mut().for_each(|observation| {
                observation.experiment.clone_from(&protocol.experiment.name)
            });
            results.add_observations(run)?;
        }
        file.set_len(complete_len as u64).map_err(|error| to_error(&error))?;
        Ok((Self { file: Some((path, file)), other_run_count }, results))
    }

    /// Appends the observations of one finished run.
    pub fn append_run(&mut self, run: &[Observation]) -> Result<()> {
        let Some((path, file)) = &mut self.file else { return Ok(()) };
        let line = serde_json::to_string(run).map_err(Error::io)? + "\n";
        file.write_all(line.as_bytes())
            .map_err(|error| Error::Io(format!("cannot write {}: {error}", path.display())))
    }

    /// Deletes the journal, unless it holds runs that the sweep's CSV file does not.
    pub fn close_and_delete_if_redundant(self) -> Result<()> {
        let Some((path, _lock)) = self.file else { return Ok(()) };
        if self.other_run_count == 0 {
            return std::fs::remove_file(path).map_err(Error::io);
        }
        eprintln!(
            "{} is kept: it holds {} more finished runs, from which a larger sweep can resume.",
            path.display(),
            self.other_run_count
        );
        Ok(())
    }
}
