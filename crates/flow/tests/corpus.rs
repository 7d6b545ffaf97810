//! Round trips of every flow in a folder of your own.

use millrace_flow::{OpenOptions, open};

use crate::support::*;

#[test]
#[ignore = "set MILLRACE_FLOW_CORPUS to a folder of flows"]
fn every_flow_opens_and_survives() {
    let folder = std::env::var("MILLRACE_FLOW_CORPUS").expect("MILLRACE_FLOW_CORPUS names a folder");
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension != "txt" && extension != "tsv"));
    assert!(!paths.is_empty());
    let fails = |path: &&std::path::PathBuf| {
        println!("{}", path.display());
        let opened = open(path, OpenOptions { catalogue: &catalogue(), key: None });
        std::panic::catch_unwind(|| assert_survives(&opened.unwrap_or_else(|error| panic!("{error}")).flow)).is_err()
    };
    assert_eq!(paths.iter().filter(fails).count(), 0, "of {} flows", paths.len());
}
