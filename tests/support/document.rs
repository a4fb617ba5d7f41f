//! A list of tokens, and its bytes in each encoding.

use flate2::{Compress, Compression, FlushCompress};
use xplay::Encoding;

pub const ENCODINGS: [Encoding; 4] =
    [Encoding::Text, Encoding::Binary, Encoding::CompressedText, Encoding::CompressedBinary];

enum Token {
    Name(String),
    String(String),
    Open,
    Close,
    Ints(Vec<u32>),
    Floats(Vec<f32>),
}

#[derive(Default)]
pub struct Document(Vec<Token>);

impl Document {
    pub fn open(&mut self, kind: &str, name: &str) -> &mut Self {
        self.0.extend([kind, name].into_iter().filter(|word| !word.is_empty()).map(|word| Token::Name(word.into())));
        self.push(Token::Open)
    }

    pub fn close(&mut self) -> &mut Self {
        self.push(Token::Close)
    }

    pub fn reference(&mut self, name: &str) -> &mut Self {
        self.push(Token::Open).push(Token::Name(name.into())).close()
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.push(Token::String(text.into()))
    }

    /// Integers that follow others join their list, as D3DX writes them.
    pub fn ints(&mut self, values: impl IntoIterator<Item = usize>) -> &mut Self {
        let mut list = match self.0.pop_if(|last| matches!(last, Token::Ints(_))) {
            Some(Token::Ints(list)) => list,
            _ => Vec::new(),
        };
        list.extend(values.into_iter().map(|value| value as u32));
        self.push(Token::Ints(list))
    }

    /// Rounds them to six decimals, so that text holds the same values as binary.
    pub fn floats(&mut self, values: impl IntoIterator<Item = f32>) -> &mut Self {
        let rounded = |value: f32| format!("{value:.6}").parse::<f32>().unwrap();
        self.push(Token::Floats(values.into_iter().map(rounded).collect()))
    }

    fn push(&mut self, token: Token) -> &mut Self {
        self.0.push(token);
        self
    }

    pub fn encode(&self, encoding: Encoding) -> Vec<u8> {
        let plain = || self.text(|value| format!("{value},"), |value| format!("{value:.6};"));
        match encoding {
            Encoding::Text => plain(),
            Encoding::Binary => self.binary(false),
            Encoding::CompressedText => compress(b"xof 0303tzip0032", &plain()[16..]),
            Encoding::CompressedBinary => compress(b"xof 0303bzip0032", &self.binary(false)[16..]),
        }
    }

    /// `int` and `float` spell a number with the separator after it.
    pub fn text(&self, mut int: impl FnMut(u32) -> String, mut float: impl FnMut(f32) -> String) -> Vec<u8> {
        let mut text = String::from("xof 0303txt 0032\n");
        for token in &self.0 {
            text += &match token {
                Token::Name(name) => format!("{name} "),
                Token::String(string) => format!("\"{string}\";\n"),
                Token::Open => "{\n".into(),
                Token::Close => "}\n".into(),
                Token::Ints(list) => list.iter().map(|&value| int(value)).collect::<String>() + "\n",
                Token::Floats(list) => list.iter().map(|&value| float(value)).collect::<String>() + "\n",
            };
        }
        text.into_bytes()
    }

    pub fn binary(&self, doubles: bool) -> Vec<u8> {
        let counted =
            |code: u8, count: usize, body: &[u8]| [&[code, 0][..], &(count as u32).to_le_bytes(), body].concat();
        let float =
            |&value: &f32| if doubles { f64::from(value).to_le_bytes().to_vec() } else { value.to_le_bytes().to_vec() };
        let mut bytes = if doubles { b"xof 0303bin 0064" } else { b"xof 0303bin 0032" }.to_vec();
        for token in &self.0 {
            bytes.extend(match token {
                Token::Name(name) => counted(1, name.len(), name.as_bytes()),
                Token::String(text) => [counted(2, text.len(), text.as_bytes()), vec![20, 0]].concat(),
                Token::Open => vec![10, 0],
                Token::Close => vec![11, 0],
                Token::Ints(list) => {
                    counted(6, list.len(), &Vec::from_iter(list.iter().flat_map(|value| value.to_le_bytes())))
                }
                Token::Floats(list) => counted(7, list.len(), &Vec::from_iter(list.iter().flat_map(float))),
            });
        }
        bytes
    }
}

/// MSZIP, with each block free to refer back into the one before.
pub fn compress(header: &[u8; 16], body: &[u8]) -> Vec<u8> {
    let mut file = [&header[..], &(body.len() as u32 + 16).to_le_bytes()].concat();
    let mut history: &[u8] = &[];
    for block in body.chunks(32_768) {
        let (mut deflater, mut packed) = (Compress::new(Compression::default(), false), Vec::with_capacity(40_000));
        deflater.set_dictionary(history).unwrap();
        deflater.compress_vec(block, &mut packed, FlushCompress::Finish).unwrap();
        file.extend(
            [(block.len() as u16).to_le_bytes(), (packed.len() as u16 + 2).to_le_bytes(), *b"CK"].as_flattened(),
        );
        file.extend(packed);
        history = block;
    }
    file
}
