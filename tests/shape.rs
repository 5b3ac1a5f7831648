//! The shape that docs/architecture.md describes: layers point one way, and no files import each other in a circle.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may use those before it, and those in its own group only if that makes no circle.
const LAYERS: [&[&str]; 10] = [
    &["grid", "stop", "clock", "store", "web"],
    &["screenshot", "draw"],
    &["perception"],
    &["games"],
    &["vision", "device"],
    &["profile", "synth"],
    &["agent"],
    &["journal"],
    &["messages"],
    &["cli"],
];

/// Each source file's code without its tests and comments, by its module's path.
fn sources(folder: &Path, module: &str, found: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = if ["mod", "lib"].contains(&name) { module.to_owned() } else { format!("{module}::{name}") };
        if ["tests", "main"].contains(&name) {
            continue;
        } else if path.is_dir() {
            sources(&path, &inner, found);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = fs::read_to_string(&path).unwrap().replace('\r', "");
            let code =
                text.split("#[cfg(test)]\nmod tests {").next().unwrap().split("#[cfg(test)]\npub").next().unwrap();
            found.insert(
                inner,
                code.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

fn modules() -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate", &mut found);
    found
}

/// The full paths that a module's `use` lines name. With `exported`, those that it passes on.
fn imports(module: &str, code: &str, exported: bool) -> Vec<String> {
    let mut paths = Vec::new();
    for statement in code.split(';') {
        let Some((before, tree)) = statement.rsplit_once("use ") else { continue };
        let before = before.rsplit('\n').next().unwrap();
        if before.starts_with("pub") != exported || !exported && !before.is_empty() {
            continue;
        }
        let (stem, leaves) = tree.split_once('{').unwrap_or(("", tree));
        for leaf in leaves.split([',', '}']).filter_map(|leaf| leaf.split_whitespace().next()) {
            let path = format!("{stem}{leaf}");
            paths.push(match path.trim_end_matches("::self").split_once("::") {
                Some(("crate", rest)) => format!("crate::{rest}"),
                Some(("super", rest)) => format!("{}::{rest}", module.rsplit_once("::").unwrap().0),
                _ => format!("{module}::{}", path.trim_start_matches("self::")),
            });
        }
    }
    paths
}

/// The module that defines what a path names.
fn home(path: &str, modules: &BTreeMap<String, String>) -> Option<String> {
    if modules.contains_key(path) {
        return Some(path.to_owned());
    }
    let (module, name) = path.rsplit_once("::")?;
    let passed_on = imports(module, modules.get(module)?, true)
        .into_iter()
        .find(|source| source != path && source.ends_with(&format!("::{name}")));
    passed_on.map_or(Some(module.to_owned()), |source| home(&source, modules))
}

fn dependencies() -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules();
    let used = |(module, code): (&String, &String)| {
        let homes = imports(module, code, false).into_iter().filter_map(|path| home(&path, &modules));
        (module.clone(), homes.filter(|other| other != module).collect())
    };
    modules.iter().map(used).collect()
}

#[test]
fn layers_point_one_way() {
    let layer = |module: &str| {
        let top = module.split("::").nth(1)?;
        Some(LAYERS.iter().position(|layer| layer.contains(&top)).unwrap())
    };
    let dependencies = dependencies();
    assert!(dependencies["crate::agent::driver"].contains("crate::device::interface"));
    for (module, used) in &dependencies {
        let upward: Vec<_> = used.iter().filter(|other| layer(other) > layer(module)).collect();
        assert!(upward.is_empty(), "{module} uses {upward:?}");
    }
}

#[test]
fn no_files_import_each_other() {
    let dependencies = dependencies();
    let modules: Vec<&String> = dependencies.keys().collect();
    let groups = pathfinding::prelude::strongly_connected_components(&modules, |module| &dependencies[*module]);
    let circles: Vec<_> = groups.into_iter().filter(|group| group.len() > 1).collect();
    assert!(circles.is_empty(), "{circles:?}");
}

#[test]
fn the_general_layers_name_no_game() {
    let is_general = |module: &str| {
        ["perception", "vision", "journal::replay", "agent::machine"]
            .iter()
            .any(|layer| module.starts_with(&format!("crate::{layer}")))
    };
    for (module, code) in modules().into_iter().filter(|(module, _)| is_general(module)) {
        let code = code.to_lowercase();
        assert!(!code.contains("sliding") && !code.contains("twenty48"), "{module}");
    }
}
