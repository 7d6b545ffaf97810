//! Restarts, the database's version, and secrets at rest.

use std::{fs, path::Path};

use millrace_control::{Command, Control, Error, ExportForm, NeedKind, Options, RunState};
use millrace_flow::{Item, MASK, ParameterContext, Processor};
use tempfile::TempDir;

use crate::rig::{Rig, SINGLE, ada, assert_refused, connection, entries, opened, options};

const SECRETS: &str = "
parameters: {token: {sensitive: true, value: hush-parameter}}
processors:
  step: {type: Step, properties: {secret: hush-property, extra: hush-dynamic}, sensitive: [extra]}
remote-groups: {far: {urls: 'http://127.0.0.1:1', proxy-password: hush-proxy}}
funnels: [in, out]
connections: [in -> step, step -> out]";

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

#[test]
fn a_restart_resumes_flow_run_states_and_queues() {
    let rig = Rig::running(
        "{processors: {step: {type: Step}, idle: {type: Step}}, funnels: [in, out], connections: [in -> step, step -> idle, idle -> out]}",
    );
    rig.command("idle", Command::Stop).unwrap();
    rig.set("step", "word", Some("b"));
    rig.feed("funnel -> step", "a");
    let before = rig.snapshot();
    let rig = Rig::open(rig.close(), |options| options.seed = Some(opened("processors: {}")));
    assert_eq!((rig.snapshot().number(), entries(&rig.snapshot())), (before.number(), entries(&before)));
    assert_eq!((rig.run_state("step"), rig.run_state("idle")), (RunState::Running, RunState::Stopped));
    assert_eq!(rig.drain("step -> idle"), ["ab"]);
}

#[test]
fn edits_survive_a_crash_with_the_data_of_their_new_queues() {
    let rig = Rig::running(SINGLE);
    let (root, step) = (rig.root(), rig.id("step"));
    rig.change(|edit| {
        let added = edit.new_processor("Step")?;
        let added = edit.add(Some(&root), Item::Processor(added))?;
        edit.remove(&rig.id("step -> funnel"))?;
        edit.add(Some(&root), connection(&step, &added, &["success"]))
    });
    rig.feed("funnel -> step", "x");
    rig.engine().store().sync().unwrap();
    // The files of an instance that is still open are what a crash leaves.
    let image = TempDir::new().unwrap();
    copy_folder(rig.folder.path(), image.path());
    let recovered = Rig::open(image, |_| {});
    assert_eq!(entries(&recovered.snapshot()), entries(&rig.snapshot()));
    assert_eq!(recovered.engine().status().queues.len(), 2);
    assert_eq!(recovered.drain("step -> Step"), ["xa"]);
}

#[test]
fn a_paused_start_forgets_only_what_is_then_stopped() {
    let emit = "{type: Emit, properties: {limit: 0}, terminate: [success]}";
    let rig = Rig::running(&format!("processors: {{left: {emit}, edited: {emit}, stopped: {emit}}}"));
    let states = |rig: &Rig| ["left", "edited", "stopped"].map(|name| rig.run_state(name));
    let rig = Rig::open(rig.close(), |options| options.paused = true);
    rig.set("edited", "limit", Some("1"));
    rig.command("stopped", Command::Stop).unwrap();
    assert_eq!(states(&rig), [RunState::Stopped; 3]);
    let rig = rig.restart();
    assert_eq!(states(&rig), [RunState::Running, RunState::Running, RunState::Stopped]);
    let rig = Rig::open(rig.close(), |options| options.paused = true);
    rig.change(|edit| edit.schedule(&rig.root(), Command::Stop));
    assert_eq!(states(&rig.restart()), [RunState::Stopped; 3]);
}

#[test]
fn a_seed_that_lacks_something_takes_in_no_data() {
    let rig = Rig::running(
        "{processors: {emit: {type: Emit, properties: {limit: 1}}, step: {type: Step}}, connections: [emit -> step]}",
    );
    assert_eq!((rig.run_state("emit"), rig.queued("emit -> step")), (RunState::Stopped, 0));
}

#[test]
fn a_newer_database_and_a_folder_in_use_are_refused() {
    let rig = Rig::empty();
    assert_refused(Control::open(options(&rig.folder)), Error::Storage, "another process");
    let folder = rig.close();
    let database = rusqlite::Connection::open(folder.path().join("data/control.db")).unwrap();
    database.pragma_update(None, "user_version", 999).unwrap();
    assert_refused(Control::open(options(&folder)), Error::Storage, "a newer Millrace wrote it");
}

#[test]
fn items_are_stored_in_a_form_that_stays_readable() {
    let stored = include_str!("stored-items.jsonl").lines().map(|line| serde_json::from_str::<Item>(line).unwrap());
    let flow = millrace_flow::FlowIndex::from(opened(include_str!("stored-items.yaml")).flow);
    let items = flow.top_level().flat_map(|entry| flow.subtree(&entry.id)).map(|entry| entry.item.clone());
    assert_eq!(Vec::from_iter(stored), Vec::from_iter(items));
}

#[test]
fn no_secret_is_stored_exported_or_found_in_clear() {
    let rig = Rig::stopped(SECRETS);
    rig.set("step", "secret", Some("hush-later"));
    rig.change(|edit| edit.remove(&rig.id("far")));
    rig.undo(&ada()).unwrap();
    let before = rig.snapshot();
    for form in [ExportForm::Definition, ExportForm::Yaml] {
        let export = rig.export(&before.extract(&rig.root(), true).unwrap(), form).unwrap();
        assert!(!export.text.contains("hush") && export.secrets_left_out.len() == 4, "{export:?}");
    }
    assert_eq!(before.search("hush"), []);
    for file in ["control.db", "control.db-wal"] {
        assert!(!String::from_utf8_lossy(&fs::read(rig.folder().join(file)).unwrap()).contains("hush"));
    }
    let rig = rig.restart();
    assert_eq!(entries(&rig.snapshot()), entries(&before));
    rig.undo(&ada()).unwrap();
    rig.command("step", Command::Start).unwrap();
    assert_eq!(rig.says("step"), ["hush-property"]);
}

#[test]
fn a_secret_is_kept_by_its_mask_and_cannot_be_made_plain() {
    let rig = Rig::stopped(SECRETS);
    let (step, context, before) = (rig.id("step"), rig.id("parameters"), entries(&rig.snapshot()));
    rig.change(|edit| {
        edit.update(&context, |context: &mut ParameterContext| context.parameters[0].value = Some(MASK.into()))?;
        edit.update(&step, |step: &mut Processor| {
            step.component.set("secret", Some(MASK.into()));
            step.component.sensitive_properties.clear();
        })
    });
    assert_eq!(entries(&rig.snapshot()), before);
    let unmark = |context: &mut ParameterContext| context.parameters[0].sensitive = false;
    assert_refused(rig.try_change(|edit| edit.update(&context, unmark)), Error::Conflict, "is sensitive cannot change");
}

#[test]
fn secrets_open_only_with_their_key() {
    let folder = Rig::stopped(SECRETS).close();
    let (usual, elsewhere) = (folder.path().join("data/secrets.key"), folder.path().join("key"));
    fs::rename(&usual, &elsewhere).unwrap();
    assert_refused(Control::open(options(&folder)), Error::Storage, "the key to the flow's secrets is missing");
    fs::write(&usual, "ab".repeat(32)).unwrap();
    assert_refused(Control::open(options(&folder)), Error::Storage, "not the key that the stored secrets");
    Control::open(Options { key_file: Some(elsewhere), ..options(&folder) }).unwrap();
}

#[test]
fn with_the_key_lost_the_flow_and_its_data_open_without_the_secrets() {
    let rig = Rig::stopped(SECRETS);
    rig.set("step", "extra", Some("#{token}"));
    rig.feed("funnel -> step", "waiting ");
    let folder = rig.close();
    fs::remove_file(folder.path().join("data/secrets.key")).unwrap();
    let rig = Rig::open(folder, |options| options.forget_secrets = true).restart();
    let needs = rig.snapshot().needs(&rig.root()).unwrap();
    assert!(needs.problems.iter().any(|need| need.kind == NeedKind::Secret), "{needs:?}");
    assert_eq!((&*needs.parameters[0].name, rig.history().unwrap().undo.len()), ("token", 0));
    rig.set("step", "extra", None);
    rig.set("step", "secret", Some("anew"));
    let rig = rig.restart();
    rig.command("step", Command::Start).unwrap();
    assert_eq!(rig.drain("step -> funnel"), ["waiting anew"]);
}

#[test]
fn uploaded_files_are_kept_and_follow_a_moved_folder() {
    let rig = Rig::stopped(SECRETS);
    let context = rig.id("parameters");
    for name in ["", "..", "../up", "a,b"] {
        assert_refused(rig.add_asset(None, name, &b""[..]), Error::Invalid, "A file's name");
    }
    let first = rig.add_asset(Some(&context), "list.txt", &b"old"[..]).unwrap();
    let asset = rig.add_asset(Some(&context), "list.txt", &b"abc"[..]).unwrap();
    assert_eq!((&asset.id, &asset.digest[..8], rig.assets().unwrap().len()), (&first.id, "ba7816bf", 1));
    rig.set("step", "word", asset.path.to_str());
    assert_refused(rig.remove_asset(&asset.id), Error::Conflict, "processor 'step' names it");

    let (old, new) = (rig.close(), TempDir::new().unwrap());
    fs::rename(old.path().join("data"), new.path().join("data")).unwrap();
    let rig = Rig::open(new, |_| {}).restart();
    let path = rig.snapshot().get::<Processor>(&rig.id("step")).unwrap().component.properties["word"].clone();
    assert_eq!(fs::read(&path).unwrap(), b"abc");
    rig.set("step", "word", None);
    rig.remove_asset(&asset.id).unwrap();
    assert!(!Path::new(&path).exists() && rig.assets().unwrap().is_empty());
}
