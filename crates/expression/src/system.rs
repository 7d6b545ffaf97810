//! The process's environment variables, and the JVM's system properties that flows commonly read.

use std::{collections::HashMap, env, sync::LazyLock};

use jiff::tz::TimeZone;

use crate::text::java_trim;

/// Millrace's own settings include its keys and passwords, so no expression may see them.
const PRIVATE_PREFIX: &str = "MILLRACE_";

static VALUES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let variables =
        env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let properties = properties().into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    variables.filter(|(name, _)| !name.to_ascii_uppercase().starts_with(PRIVATE_PREFIX)).chain(properties).collect()
});

pub(crate) fn value(name: &str) -> Option<&'static str> {
    VALUES.get(java_trim(name)).map(String::as_str)
}

fn properties() -> [(&'static str, Option<String>); 14] {
    let path = |path: Option<std::path::PathBuf>| path?.into_os_string().into_string().ok();
    let fixed = |text: &str| Some(text.to_owned());
    let system = match env::consts::OS {
        "linux" => "Linux",
        "macos" => "Mac OS X",
        other => other,
    };
    [
        ("file.encoding", fixed("UTF-8")),
        ("file.separator", fixed("/")),
        ("java.io.tmpdir", path(Some(env::temp_dir()))),
        ("line.separator", fixed("\n")),
        ("os.arch", fixed(if env::consts::ARCH == "x86_64" { "amd64" } else { env::consts::ARCH })),
        ("os.name", fixed(system)),
        ("os.version", rustix::system::uname().release().to_str().ok().and_then(fixed)),
        ("path.separator", fixed(":")),
        ("user.country", fixed("US")),
        ("user.dir", path(env::current_dir().ok())),
        ("user.home", path(env::home_dir())),
        ("user.language", fixed("en")),
        ("user.name", account_name().or_else(|| env::var("USER").ok())),
        ("user.timezone", TimeZone::system().iana_name().and_then(fixed)),
    ]
}

/// Containers seldom set `USER`.
fn account_name() -> Option<String> {
    let id = rustix::process::getuid().as_raw().to_string();
    let accounts = std::fs::read_to_string("/etc/passwd").ok()?;
    accounts.lines().find(|line| line.split(':').nth(2) == Some(&id))?.split(':').next().map(str::to_owned)
}
