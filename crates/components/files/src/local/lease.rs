//! Asking Linux whether anybody else has a file open: it grants a lease only if nobody does. rustix has no leases.
#![allow(unsafe_code)]

use std::fs::File;

#[derive(Clone, Copy, PartialEq)]
pub enum Rivals {
    Writers,
    ReadersOrWriters,
}

/// `None` if the system will not say, as for another user's file.
#[cfg(target_os = "linux")]
pub fn is_open_elsewhere(file: &File, rivals: Rivals) -> Option<bool> {
    use std::{io, os::fd::AsRawFd};

    const F_SETSIG: i32 = 10;
    let control = |command, argument: i32| {
        // SAFETY: The descriptor is open, and these commands take an integer and touch no memory.
        let result = unsafe { libc::fcntl(file.as_raw_fd(), command, argument) };
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    };
    // Opening a leased file signals the lease's holder. The usual SIGIO would end the process; SIGURG is ignored.
    control(F_SETSIG, libc::SIGURG).ok()?;
    match control(libc::F_SETLEASE, if rivals == Rivals::Writers { libc::F_RDLCK } else { libc::F_WRLCK }) {
        Ok(()) => control(libc::F_SETLEASE, libc::F_UNLCK).ok().map(|()| false),
        Err(error) => (error.kind() == io::ErrorKind::WouldBlock).then_some(true),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn is_open_elsewhere(_: &File, _: Rivals) -> Option<bool> {
    None
}
