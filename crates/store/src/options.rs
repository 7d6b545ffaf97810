//! The store's budgets and limits.

use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Options {
    /// Disk for journal segments that only history needs.
    pub history_bytes: u64,
    /// Disk for content that no queued FlowFile refers to, which is kept for viewing and replay.
    pub replay_bytes: u64,
    /// The size of the file that is given up when the disk is full, and the free space that new content leaves.
    pub reserve_bytes: u64,
    /// A queue whose records take more memory than this writes them to pages.
    pub queue_memory: usize,
    /// The memory that one page's records take.
    pub page_memory: usize,
    /// A commit with at most this much fresh content carries it in its frame, and needs no sync of a pack.
    pub inline_bytes: usize,
    /// A checkpoint comes when recovery would replay this much journal, or hold this much in memory.
    pub checkpoint_bytes: u64,
    /// Or when this much content was written, since only a checkpoint frees any.
    pub checkpoint_content_bytes: u64,
    /// Or this long after a change.
    pub checkpoint_interval: Duration,
    /// The longest that a commit waits for its sync when nobody waits for the commit.
    pub sync_interval: Duration,
    /// Whether threads sync and checkpoint. Without them, only the calls of those names do, so a test is repeatable.
    pub background: bool,
    /// Whether a thread indexes history with spare CPU. Without it, the first search of each segment does.
    pub index_history: bool,
    /// Whether to open a folder whose journal is damaged. The commits from the damage on are undone, though they may
    /// have been acknowledged, and their bytes are kept in `salvage/`.
    pub salvage: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            history_bytes: 1 << 30,
            replay_bytes: 1 << 30,
            reserve_bytes: 64 << 20,
            queue_memory: 16 << 20,
            page_memory: 1 << 20,
            inline_bytes: 32 << 10,
            checkpoint_bytes: 48 << 20,
            checkpoint_content_bytes: 256 << 20,
            checkpoint_interval: Duration::from_secs(30),
            sync_interval: Duration::from_millis(50),
            background: true,
            index_history: false,
            salvage: false,
        }
    }
}
