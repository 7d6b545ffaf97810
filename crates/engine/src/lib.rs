//! The live graph: queues, scheduler, sessions and statistics.
