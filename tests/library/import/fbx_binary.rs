//! A text FBX file of the tests, with a record on each line, as a binary one.

fn text(value: &str) -> Vec<u8> {
    let spelled = value.split_once("::").map_or(value.to_owned(), |(class, name)| format!("{name}\0\u{1}{class}"));
    [b"S", &(spelled.len() as u32).to_le_bytes()[..], spelled.as_bytes()].concat()
}

fn value(word: &str) -> Vec<u8> {
    match (word.strip_prefix('"'), word.parse::<i64>()) {
        (Some(quoted), _) => text(quoted.trim_end_matches('"')),
        (None, Ok(integer)) => [b"L", &integer.to_le_bytes()[..]].concat(),
        (None, Err(_)) => [b"D", &word.parse::<f64>().unwrap().to_le_bytes()[..]].concat(),
    }
}

fn array(name: &str, words: &[&str]) -> Vec<u8> {
    let (kind, item): (u8, fn(&str) -> Vec<u8>) = match name {
        "KeyTime" => (b'l', |word| word.parse::<i64>().unwrap().to_le_bytes().into()),
        "KeyValueFloat" | "KeyAttrDataFloat" | "Vertices" => {
            (b'f', |word| word.parse::<f32>().unwrap().to_le_bytes().into())
        }
        _ => (b'i', |word| word.parse::<i32>().unwrap().to_le_bytes().into()),
    };
    let items: Vec<u8> = words.iter().copied().flat_map(item).collect();
    [&[kind], [words.len() as u32, 0, items.len() as u32].map(u32::to_le_bytes).as_flattened(), &items].concat()
}

fn close(file: &mut [u8], start: usize) {
    let end = file.len() as u32;
    file[start..start + 4].copy_from_slice(&end.to_le_bytes());
}

pub fn binary(source: &str) -> Vec<u8> {
    const END_OF_LIST: [u8; 13] = [0; 13];
    let mut file = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &7400_u32.to_le_bytes()].concat();
    let mut open = Vec::new();
    let mut lines = source.lines().skip(1);
    while let Some(line) = lines.next() {
        let Some((name, rest)) = line.split_once(':') else {
            file.extend(END_OF_LIST);
            close(&mut file, open.pop().unwrap());
            continue;
        };
        let is_array = rest.starts_with(" *");
        let listed = if is_array { &lines.next().unwrap()[2..] } else { rest.trim_end_matches('{') };
        let words: Vec<&str> = listed.split(',').map(str::trim).filter(|word| !word.is_empty()).collect();
        let values = if is_array { vec![array(name, &words)] } else { words.into_iter().map(value).collect() };
        let start = file.len();
        file.extend(
            [0, values.len(), values.concat().len()].map(|number| (number as u32).to_le_bytes()).as_flattened(),
        );
        file.extend([&[name.len() as u8], name.as_bytes(), &values.concat()].concat());
        if rest.ends_with('{') {
            open.push(start);
        } else {
            close(&mut file, start);
        }
    }
    file.extend(END_OF_LIST);
    file
}
