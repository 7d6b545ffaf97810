//! Doing away with originals once the commit that took them is durable.
//!
//! A deletion often waits for the disk: with `discard`, ext4 deleted about twice as many files on 16 threads as on two,
//! and many times more than on one when the cores were busy. So it runs on several threads, beside the next reads.

use std::io;

use millrace_api::prelude::*;
use tokio::{sync::oneshot, task::JoinHandle};

use crate::local::LastFolder;

const FILES_PER_THREAD: usize = 16;
const MOST_THREADS: usize = 16;

/// A file whose content is in the flow.
pub trait Disposable: Send + 'static {
    fn dispose(&self, folder: &mut LastFolder) -> io::Result<()>;
}

/// The work for one commit, in no particular order. It goes on even if this is dropped.
pub struct Disposal<T>(JoinHandle<Result<Vec<(T, io::Error)>>>);

impl<T: Disposable> Disposal<T> {
    /// Commits without waiting. Nothing happens to the files unless that commit becomes durable.
    pub fn commit(session: &mut Session, mut files: Vec<T>) -> Result<Self> {
        let (sender, durable) = oneshot::channel();
        session.commit_then(|durable| _ = sender.send(durable))?;
        Ok(Self(tokio::spawn(async move {
            if durable.await != Ok(true) {
                bail!("the commit did not reach the disk, so its files stay where they are");
            }
            let (share, mut threads) = (files.len().div_ceil(MOST_THREADS).max(FILES_PER_THREAD), Vec::new());
            while !files.is_empty() {
                let part = files.split_off(files.len().saturating_sub(share));
                threads.push(tokio::task::spawn_blocking(move || {
                    let mut folder = LastFolder::default();
                    part.into_iter()
                        .filter_map(|file| file.dispose(&mut folder).err().map(|error| (file, error)))
                        .collect::<Vec<_>>()
                }));
            }
            let mut remaining = Vec::new();
            for thread in threads {
                remaining.extend(thread.await?);
            }
            Ok(remaining)
        })))
    }

    /// Waits, and returns the files that remain, each with the reason.
    pub async fn finish(self) -> Result<Vec<(T, io::Error)>> {
        self.0.await?.map_err(Error::unavailable)
    }
}
