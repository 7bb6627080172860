//! Saving on another thread, so that no key press waits for the disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::{Savable, SaveError, SaveFile};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    /// With the file and the cause. It stays so until a later save succeeds.
    Failed(String),
}

/// Dropping it waits for the last game to be written, and then frees the file.
pub struct Saver {
    path: PathBuf,
    shared: Arc<Shared>,
    worker: Option<JoinHandle<()>>,
}

struct Shared {
    file: Mutex<SaveFile>,
    work: Mutex<Work>,
    changed: Condvar,
}

type Write = Box<dyn FnOnce(&mut SaveFile) -> Result<(), SaveError> + Send>;

#[derive(Default)]
struct Work {
    /// Only the latest game is worth writing.
    waiting: Option<Write>,
    is_writing: bool,
    failure: Option<String>,
    is_closed: bool,
}

impl Work {
    fn is_busy(&self) -> bool {
        self.waiting.is_some() || self.is_writing
    }
}

impl Saver {
    /// `on_change` is called, on the other thread, after each write.
    pub fn start(file: SaveFile, on_change: impl Fn() + Send + 'static) -> Self {
        let path = file.path().to_owned();
        let shared = Arc::new(Shared {
            file: Mutex::new(file),
            work: Mutex::default(),
            changed: Condvar::new(),
        });
        let theirs = Arc::clone(&shared);
        let worker = thread::spawn(move || {
            while let Some(write) = theirs.next_write() {
                theirs.carry_out(write);
                // The thread must outlive any panic, or `flush` would wait for ever.
                catch_unwind(AssertUnwindSafe(&on_change)).ok();
            }
        });
        Self {
            path,
            shared,
            worker: Some(worker),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns at once.
    pub fn save(&self, game: &impl Savable) {
        let game = game.clone();
        let write: Write = Box::new(move |file| file.write(&game));
        self.shared.update(|work| work.waiting = Some(write));
    }

    pub fn state(&self) -> SaveState {
        let work = hold(&self.shared.work);
        match &work.failure {
            Some(failure) => SaveState::Failed(failure.clone()),
            None if work.is_busy() => SaveState::Saving,
            None => SaveState::Saved,
        }
    }

    /// Waits until nothing is left to write.
    pub fn flush(&self) -> SaveState {
        drop(self.shared.wait_while(Work::is_busy));
        self.state()
    }

    /// Writes the game to a new file now, and saves there from then on.
    pub fn save_as(&mut self, path: &Path, game: &impl Savable) -> Result<(), SaveError> {
        self.flush();
        *hold(&self.shared.file) = SaveFile::create(path, game)?;
        self.shared.update(|work| work.failure = None);
        path.clone_into(&mut self.path);
        Ok(())
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.shared.update(|work| work.is_closed = true);
        if let Some(worker) = self.worker.take() {
            worker.join().ok();
        }
    }
}

impl Shared {
    /// None once the saver is dropped and all is written.
    fn next_write(&self) -> Option<Write> {
        let mut work = self.wait_while(|work| work.waiting.is_none() && !work.is_closed);
        work.is_writing = work.waiting.is_some();
        work.waiting.take()
    }

    fn carry_out(&self, write: Write) {
        let failure = match catch_unwind(AssertUnwindSafe(|| write(&mut hold(&self.file)))) {
            Ok(written) => written.err().map(|error| error.to_string()),
            Err(_) => Some("a fault in the program stopped the save".to_owned()),
        };
        self.update(|work| {
            work.is_writing = false;
            work.failure = failure;
        });
    }

    fn update(&self, change: impl FnOnce(&mut Work)) {
        change(&mut hold(&self.work));
        self.changed.notify_all();
    }

    fn wait_while(&self, holds: impl Fn(&Work) -> bool) -> MutexGuard<'_, Work> {
        let waited = self.changed.wait_while(hold(&self.work), |it| holds(it));
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

/// The last command must be saved even while the program panics.
fn hold<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
