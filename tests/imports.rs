//! Imports point one way: no module of `src` or `crates` comes back to itself through those it uses.
//!
//! A name leads to the module that defines it, through any re-exports. A module and its children
//! are one unit: they may use each other, and whatever a child uses outside, its parent uses.
//! Tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const ITEMS: [&str; 8] =
    ["struct", "enum", "trait", "type", "fn", "const", "static", "macro_rules!"];

/// Modules by their files' paths, less `.rs`, `/mod.rs` or `/lib.rs`.
type Modules = BTreeMap<String, Module>;

#[derive(Default)]
struct Module {
    /// The names of its own items.
    defines: BTreeSet<String>,
    /// Each name that a `use` brings in, with its path.
    imports: Vec<(String, String)>,
    /// The paths in its code, and in each `use` that is not a re-export.
    uses: BTreeSet<String>,
}

impl Module {
    /// `source` is as rustfmt leaves it.
    fn parse(source: &str) -> Self {
        let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        let mut lines = lines.map(str::trim);
        let mut module = Self::default();
        while let Some(line) = lines.next() {
            let is_public = line.starts_with("pub");
            let item = if is_public { line.split_once(' ').unwrap_or_default().1 } else { line };
            if let Some(start) = item.strip_prefix("use ") {
                let mut tree = start.to_owned();
                while !tree.ends_with(';') {
                    tree += lines.next().unwrap();
                }
                let imports = flatten(&tree);
                module.uses.extend(imports.iter().filter(|_| !is_public).map(|it| it.1.clone()));
                module.imports.extend(imports);
            } else if !item.starts_with("mod ") {
                let code = line.split('"').step_by(2).collect::<Vec<_>>().join(" ");
                let is_gap = |it: char| !it.is_alphanumeric() && it != '_';
                for pair in Vec::from_iter(code.split(' ')).windows(2) {
                    let name = pair[1].split(is_gap).next().filter(|_| ITEMS.contains(&pair[0]));
                    module.defines.extend(name.map(str::to_owned));
                }
                let words = code.split(|it| is_gap(it) && !":.".contains(it));
                // What follows a dot is a field or a method.
                let paths = words.map(|word| word.split('.').next().unwrap());
                module.uses.extend(paths.map(|path| path.trim_end_matches(':').to_owned()));
            }
        }
        module
    }
}

/// `a::{b, c as d};` gives `b` for `a::b`, and `d` for `a::c`.
fn flatten(tree: &str) -> Vec<(String, String)> {
    let (mut prefixes, mut imports) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let (text, mark) = piece.split_at(piece.len() - 1);
        let text = text.trim();
        if mark == "{" {
            prefixes.push(text);
        } else if !text.is_empty() {
            let whole = (prefixes.concat() + text).replace("::self", "");
            let last = whole.rsplit("::").next().unwrap();
            let (path, name) = whole.split_once(" as ").unwrap_or((&whole, last));
            imports.push((name.to_owned(), path.to_owned()));
        }
        if mark == "}" {
            prefixes.pop();
        }
    }
    imports
}

/// The modules that define `path`, as it is written in `module`. Where `cfg` chooses, there are
/// several, and another crate's items have none.
fn definers<'a>(modules: &'a Modules, module: &str, path: &str) -> Vec<&'a str> {
    let (module, Module { defines, imports, .. }) = modules.get_key_value(module).unwrap();
    let (first, rest) = path.split_once("::").unwrap_or((path, ""));
    let child = format!("{module}/{first}");
    match first {
        "self" => definers(modules, module, rest),
        "super" => definers(modules, module.rsplit_once('/').unwrap().0, rest),
        "crate" => definers(modules, &module[..module.find("src").unwrap() + 3], rest),
        _ if !rest.is_empty() && modules.contains_key(&child) => definers(modules, &child, rest),
        _ if defines.contains(first) => vec![module],
        _ => {
            let imports = imports.iter().filter(|(name, _)| name == first);
            // In `use rand::rand`, the first is another crate.
            let is_ours =
                |from: &str| from.split("::").next() != Some(first) || modules.contains_key(&child);
            let follow = |from: &str| match rest {
                "" => definers(modules, module, from),
                _ => definers(modules, module, &format!("{from}::{rest}")),
            };
            imports.filter(|it| is_ours(&it.1)).flat_map(|it| follow(&it.1)).collect()
        }
    }
}

/// The two modules with one parent that hold `a` and `b`. `None` if one of those holds the other.
fn siblings<'a>(a: &'a str, b: &'a str) -> Option<(&'a str, &'a str)> {
    let lineage = |name: &'a str| name.match_indices('/').map(|(at, _)| &name[..at]).chain([name]);
    lineage(a).zip(lineage(b)).find(|(a, b)| a != b)
}

/// The imports that are part of a circle: who uses whom.
fn circles(modules: &Modules) -> BTreeSet<(&str, &str)> {
    let mut uses: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut imports = BTreeSet::new();
    for (user, module) in modules {
        for used in module.uses.iter().flat_map(|path| definers(modules, user, path)) {
            if let Some((from, to)) = siblings(user, used) {
                uses.entry(from).or_default().insert(to);
                imports.insert((from, to, (user.as_str(), used)));
            }
        }
    }
    let leads_to = |from: &str, to: &str| {
        let (mut reached, mut next) = (BTreeSet::new(), vec![from]);
        while let Some(name) = next.pop() {
            next.extend(uses.get(name).into_iter().flatten().filter(|it| reached.insert(**it)));
        }
        reached.contains(to)
    };
    imports.into_iter().filter(|(from, to, _)| leads_to(to, from)).map(|it| it.2).collect()
}

fn read_folder(root: &Path, folder: &str, modules: &mut Modules) {
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let path = format!("{folder}/{file}");
        let name = match file.as_str() {
            "tests" | "tests.rs" | "bin" => continue,
            "mod.rs" | "lib.rs" => folder,
            _ if root.join(&path).is_dir() => {
                read_folder(root, &path, modules);
                continue;
            }
            _ if file.ends_with(".rs") => path.trim_end_matches(".rs"),
            _ => continue,
        };
        let source = fs::read_to_string(root.join(&path)).unwrap();
        modules.insert(name.to_owned(), Module::parse(&source));
    }
}

#[test]
fn no_module_is_in_a_circle_of_imports() {
    let (root, mut modules) = (Path::new(env!("CARGO_MANIFEST_DIR")), Modules::new());
    read_folder(root, "src", &mut modules);
    for package in fs::read_dir(root.join("crates")).unwrap() {
        let folder = format!("crates/{}/src", package.unwrap().file_name().display());
        read_folder(root, &folder, &mut modules);
    }
    let lines = circles(&modules).into_iter().map(|(user, used)| format!("{user} uses {used}\n"));
    let report: String = lines.collect();
    assert!(report.is_empty(), "these imports go round in circles:\n{report}");
}

#[test]
fn a_circle_is_found_through_re_exports_and_children_but_a_parent_makes_none() {
    let has_circle = |child_of_b: &str| {
        let files = [
            (
                "src",
                "mod a;\nmod b;\npub use a::A;\npub use b::B;\npub struct Parent(&'static A, fn(B));",
            ),
            ("src/a", "use crate::{B, Parent};\npub struct A;"),
            ("src/b", "mod child;\npub struct B;"),
            ("src/b/child", child_of_b),
        ];
        !circles(&files.map(|(name, text)| (name.into(), Module::parse(text))).into()).is_empty()
    };
    assert!(!has_circle("// Unlike crate::A.\nstruct Child(super::B, crate::Parent);"));
    assert!(has_circle("struct Child(crate::A);"));
    assert!(has_circle("use super::super::a::A;"));
    assert!(has_circle("use crate::a::{\n    self as first,\n};\nstruct Child(first::A);"));
}
