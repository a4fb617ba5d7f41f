//! Templates: the standard ones and a file's own.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::Details;
use crate::asset::{Asset, Guid, Item, Label, PackedLayout, Text, UnknownObject};
use crate::formats::x::read::{ReadBuffer, ReadOptions, read};

#[derive(Clone)]
pub(crate) struct Template {
    pub label: Label,
    pub members: Vec<Member>,
    /// The types of the objects that it may hold, where none means any. `None` if it holds no objects.
    pub children: Option<Vec<(Text, Option<Guid>)>>,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub kind: Text,
    pub name: Text,
    /// Of an array: each a number, or the name of an earlier member.
    pub lengths: Vec<Text>,
}

static UNDECLARED: LazyLock<Vec<Template>> = LazyLock::new(|| templates_in(include_bytes!("undeclared.x")));

/// The first call reads them.
pub(crate) fn standard_templates() -> &'static [Template] {
    static STANDARD: LazyLock<Vec<Template>> = LazyLock::new(|| templates_in(include_bytes!("standard.x")));
    &STANDARD
}

fn templates_in(file: &[u8]) -> Vec<Template> {
    let file = read(ReadBuffer::of(file), ReadOptions::default());
    file.iter().flat_map(|(document, _)| &document.unknown.templates).filter_map(Template::parse).collect()
}

/// The templates for one file.
pub(super) struct Templates {
    /// In the order in which they must be declared.
    pub declared: Vec<Template>,
    /// The names of the file's own that make no sense.
    pub malformed: Vec<Text>,
    /// The file's own, but for those that are standard.
    by_name: HashMap<String, Template>,
}

impl Templates {
    /// A file that declared Retained Mode's templates may be for an engine that needs them, and so does again.
    pub fn new(asset: &Asset, details: &Details) -> Self {
        let key = |name: &Text| name.to_ascii_lowercase();
        let own: HashSet<String> = asset.x.unknown.templates.iter().map(|object| key(&object.label.name)).collect();
        let retained_mode =
            standard_templates().iter().take_while(|template| &*template.label.name != "XSkinMeshHeader").count();
        let declare_all = own.contains("mesh") || own.contains("frame");
        let used = used_types(asset, details);
        let declared = standard_templates().iter().enumerate().filter(|&(index, template)| {
            let name = key(&template.label.name);
            own.contains(&name) || if index < retained_mode { declare_all } else { used.contains(&name) }
        });
        let mut templates = Self {
            declared: declared.map(|(_, template)| template.clone()).collect(),
            malformed: Vec::new(),
            by_name: HashMap::new(),
        };
        for object in &asset.x.unknown.templates {
            if templates.declared_as(&object.label.name).is_some() {
                continue;
            }
            match Template::parse(object) {
                Some(template) => {
                    templates.by_name.insert(key(&template.label.name), template.clone());
                    templates.declared.push(template);
                }
                None => templates.malformed.push(object.label.name.clone()),
            }
        }
        templates
    }

    pub fn named(&self, name: &str) -> Option<&Template> {
        self.declared_as(name).or_else(|| among(&UNDECLARED, name))
    }

    fn declared_as(&self, name: &str) -> Option<&Template> {
        among(standard_templates(), name).or_else(|| self.by_name.get(&name.to_ascii_lowercase()))
    }
}

fn among<'a>(templates: &'a [Template], name: &str) -> Option<&'a Template> {
    templates.iter().find(|template| template.label.name.eq_ignore_ascii_case(name))
}

/// In lower case, of the types that are not Retained Mode's.
fn used_types(asset: &Asset, details: &Details) -> HashSet<String> {
    let all_packed = || details.meshes.iter().flat_map(|mesh| &mesh.packed);
    let packed = |fvf| all_packed().any(|data| matches!(data.value.layout, PackedLayout::Fvf(_)) == fvf);
    let has_effects = details.materials.iter().any(|material| !material.effects.is_empty());
    let groups = [
        ("xskinmeshheader skinweights", asset.meshes.iter().any(|mesh| !mesh.bones.is_empty())),
        ("vertexduplicationindices", details.meshes.iter().any(|mesh| mesh.duplication.is_some())),
        ("fvfdata", packed(true)),
        ("vertexelement decldata", packed(false)),
        ("effectinstance effectparamfloats effectparamstring effectparamdword", has_effects),
        ("animtickspersecond", super::clips::states_rate(asset)),
    ];
    let mut used: HashSet<String> =
        groups.into_iter().filter(|group| group.1).flat_map(|group| group.0.split(' ')).map(String::from).collect();
    for object in asset.x.unknown.objects() {
        let words = object.items.iter().filter_map(|item| if let Item::Word(word) = item { Some(word) } else { None });
        used.extend(words.chain([&object.kind]).map(|word| word.to_ascii_lowercase()));
    }
    used
}

impl Template {
    fn parse(object: &UnknownObject) -> Option<Self> {
        let mut template = Self { label: object.label.clone(), members: Vec::new(), children: None };
        let items = separate_brackets(&object.items);
        for statement in items.split(|item| matches!(item, Item::Mark(b';'))) {
            match statement {
                [] => {}
                [Item::Mark(b'['), inner @ .., Item::Mark(b']')] => template.children = Some(children(inner)?),
                _ => template.members.push(Member::parse(statement)?),
            }
        }
        (!template.label.name.is_empty()).then_some(template)
    }
}

impl Member {
    fn parse(statement: &[Item]) -> Option<Self> {
        let statement = match statement {
            [Item::Word(word), rest @ ..] if word.eq_ignore_ascii_case("array") => rest,
            _ => statement,
        };
        let (kind, name, mut rest) = match statement {
            [Item::Word(kind), Item::Word(name), rest @ ..] => (kind.clone(), name.clone(), rest),
            [Item::Word(kind), rest @ ..] => (kind.clone(), Text::default(), rest),
            _ => return None,
        };
        let mut lengths = Vec::new();
        while let [Item::Mark(b'['), length, Item::Mark(b']'), after @ ..] = rest {
            lengths.push(match length {
                Item::Word(name) => name.clone(),
                Item::Int(number) => number.to_string().as_str().into(),
                _ => return None,
            });
            rest = after;
        }
        rest.is_empty().then_some(Self { kind, name, lengths })
    }
}

fn children(items: &[Item]) -> Option<Vec<(Text, Option<Guid>)>> {
    let mut children: Vec<(Text, Option<Guid>)> = Vec::new();
    for item in items {
        match item {
            Item::Word(dots) if dots.bytes().all(|byte| byte == b'.') => {}
            Item::Word(kind) => children.push((kind.clone(), None)),
            Item::Guid(guid) => children.last_mut()?.1 = Some(*guid),
            Item::Mark(b'.' | b',') => {}
            _ => return None,
        }
    }
    Some(children)
}

/// In text, brackets and no-break spaces are part of the words beside them.
fn separate_brackets(items: &[Item]) -> Vec<Item> {
    let mut separate = Vec::new();
    for item in items {
        let Item::Word(word) = item else {
            separate.push(item.clone());
            continue;
        };
        for part in word.split_whitespace().flat_map(|word| word.split_inclusive(['[', ']'])) {
            let name = part.trim_end_matches(['[', ']']);
            separate.extend((!name.is_empty()).then(|| Item::Word(name.into())));
            separate.extend(part[name.len()..].bytes().map(Item::Mark));
        }
    }
    separate
}
