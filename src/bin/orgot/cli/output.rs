//! Output paths: a file that is replaced whole or not at all, or a stream that is written to.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use orgot::{Error, Result};
use tempfile::NamedTempFile;

/// Linux's limit on the symbolic links in one path.
const MAX_LINK_DEPTH: usize = 40;

/// Whether an [`OutputFile`] has been written to standard output.
static STDOUT_HOLDS_OUTPUT: AtomicBool = AtomicBool::new(false);

#[derive(PartialEq)]
enum OutputTarget {
    Stdout,
    Stderr,
    /// A pipe, a device or another open descriptor. It is appended to, and never replaced.
    Stream(PathBuf),
    /// A regular file, existing or not, by its canonical path.
    File(PathBuf),
}

impl OutputTarget {
    /// Follows symbolic links, dangling ones included. `-` is standard output.
    fn resolve(path: &Path) -> io::Result<Self> {
        if path == "-" {
            return Ok(Self::Stdout);
        }
        let mut path = path.to_path_buf();
        for _ in 0..MAX_LINK_DEPTH {
            let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
            let name = path.file_name().filter(|_| !ends_in_separator && !path.is_dir());
            let name = name.ok_or(ErrorKind::IsADirectory)?;
            let directory = path.parent().filter(|parent| !parent.is_empty());
            let directory = directory.unwrap_or(Path::new(".")).canonicalize()?;
            let is_descriptor = directory == Path::new("/dev/fd")
                || directory.starts_with("/proc") && directory.ends_with("fd");
            let resolved = directory.join(name);
            if !is_descriptor && resolved.is_symlink() {
                path = directory.join(resolved.read_link()?);
                continue;
            }
            return Ok(
                if is_descriptor && name == "1" || is_redirected_to(&resolved, io::stdout()) {
                    Self::Stdout
                } else if is_descriptor && name == "2" || is_redirected_to(&resolved, io::stderr())
                {
                    Self::Stderr
                } else if is_descriptor || resolved.exists() && !resolved.is_file() {
                    Self::Stream(resolved)
                } else {
                    Self::File(resolved)
                },
            );
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

/// Whether `stream` was redirected to the file or pipe at `path`.
#[cfg(unix)]
fn is_redirected_to(path: &Path, stream: impl std::os::fd::AsFd) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    let open = stream.as_fd().try_clone_to_owned().and_then(|fd| File::from(fd).metadata());
    let (Ok(open), Ok(named)) = (open, path.metadata()) else { return false };
    // Two uses of the null device or of a terminal do not disturb each other.
    !named.file_type().is_char_device() && (open.dev(), open.ino()) == (named.dev(), named.ino())
}

#[cfg(not(unix))]
fn is_redirected_to<T>(_path: &Path, _stream: T) -> bool {
    false
}

/// An output path that has been validated.
pub struct OutputFile {
    /// The path as the user gave it, for messages.
    path: PathBuf,
    target: OutputTarget,
}

impl OutputFile {
    /// Tests that `path` is writable now, so that a long run does not end in a failed write.
    fn new(path: &Path) -> Result<Self> {
        let target = OutputTarget::resolve(path).and_then(|target| {
            match &target {
                OutputTarget::File(path) => drop(create_replacement(path)?),
                OutputTarget::Stream(path) => _ = path.metadata()?,
                OutputTarget::Stdout | OutputTarget::Stderr => {}
            }
            Ok(target)
        });
        let target = target.map_err(|error| create_write_error(path, &error))?;
        Ok(Self { path: path.into(), target })
    }

    /// Whether the target is a pipe, a device or a standard stream, and not a regular file.
    pub fn is_stream(&self) -> bool {
        !matches!(self.target, OutputTarget::File(_))
    }

    /// Whether this is standard output, and that is a terminal.
    pub fn is_terminal(&self) -> bool {
        self.target == OutputTarget::Stdout && io::stdout().is_terminal()
    }

    /// Replaces a regular file atomically with `bytes`, or appends them to a stream.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let result = match &self.target {
            OutputTarget::Stdout => {
                STDOUT_HOLDS_OUTPUT.store(true, Ordering::Relaxed);
                write_to_stdout(bytes)
            }
            OutputTarget::Stderr => io::stderr().write_all(bytes),
            OutputTarget::Stream(path) => {
                File::options().append(true).open(path).and_then(|mut file| file.write_all(bytes))
            }
            OutputTarget::File(path) => replace_file(path, bytes),
        };
        result.map_err(|error| create_write_error(&self.path, &error))
    }
}

/// The paths that a subcommand reads or writes, so that no output overwrites another file of its own.
pub struct UsedPaths(Vec<PathBuf>);

impl UsedPaths {
    /// Keeps those of `inputs` that exist. The others are names of built-in content.
    pub fn from_inputs<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self(inputs.into_iter().filter(|input| input.exists()).cloned().collect())
    }

    pub fn insert(&mut self, path: &Path) {
        self.0.push(path.into());
    }

    /// Validates `path` as an output, and marks it as used. Fails if it is in use already.
    pub fn reserve_output(&mut self, path: Option<&Path>) -> Result<Option<OutputFile>> {
        let Some(path) = path else { return Ok(None) };
        let output = OutputFile::new(path)?;
        let has_same_target = |used: &&PathBuf| {
            OutputTarget::resolve(used).is_ok_and(|target| target == output.target)
        };
        if let Some(used) = self.0.iter().find(has_same_target) {
            return Err(Error::InvalidInput(match output.target {
                OutputTarget::Stdout => {
                    "standard output is named twice, and can take one file".into()
                }
                _ => format!("{} is named twice, and would be overwritten", used.display()),
            }));
        }
        self.insert(path);
        Ok(Some(output))
    }
}

/// Prints a subcommand's report: to standard error, if standard output holds an output file.
pub fn print_report(report: &str) -> Result<()> {
    let report = report.trim_end();
    if STDOUT_HOLDS_OUTPUT.load(Ordering::Relaxed) {
        eprintln!("{report}");
        return Ok(());
    }
    write_to_stdout(format!("{report}\n").as_bytes())
        .map_err(|error| create_write_error(Path::new("standard output"), &error))
}

/// Ignores a broken pipe, so that a reader such as `head` can stop early.
fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn create_write_error(path: &Path, error: &io::Error) -> Error {
    // `tempfile` adds the temporary file's name to the message of an error that has a kind.
    let cause =
        if error.kind() == ErrorKind::Other { error.to_string() } else { error.kind().to_string() };
    Error::Io(format!("cannot write {}: {cause}", path.display()))
}

/// Creates an empty temporary file beside `path`, with the owner and mode of any file at `path`.
/// Fails if that file is write-protected.
fn create_replacement(path: &Path) -> io::Result<NamedTempFile> {
    let existing = match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        file => Some(file?.metadata()?),
    };
    let directory = path.parent().expect("a canonical file path has a parent");
    let replacement = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Best effort: only root may change the owner, and only a member may set the group.
            _ = fchown(replacement.as_file(), None, Some(existing.gid()));
            _ = fchown(replacement.as_file(), Some(existing.uid()), None);
        }
        if replacement.as_file().metadata()?.permissions() != existing.permissions() {
            replacement.as_file().set_permissions(existing.permissions())?;
        }
    }
    Ok(replacement)
}

fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut replacement = create_replacement(path)?;
    replacement.write_all(bytes)?;
    replacement.as_file().sync_all()?;
    Ok(replacement.persist(path).map(drop)?)
}
