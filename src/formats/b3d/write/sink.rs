//! The bytes of a file, in chunks that may hold others.

use crate::asset::Text;
use crate::files::{CodePage, Spool};

pub(super) struct Sink {
    file: Spool,
    /// Where the bodies of the chunks start that are not closed yet.
    open: Vec<usize>,
    code_page: CodePage,
}

impl Sink {
    pub fn new(file: Spool, code_page: CodePage) -> Self {
        Self { file, open: Vec::new(), code_page }
    }

    pub fn open(&mut self, tag: &[u8; 4]) {
        self.file.tail.extend(tag);
        self.int(0);
        self.open.push(self.file.len());
    }

    pub fn close(&mut self) {
        if let Some(start) = self.open.pop() {
            let size = (self.file.len() - start) as u32;
            self.file.patch(start - 4, &size.to_le_bytes());
        }
    }

    /// Closes chunks until so many are open.
    pub fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.close();
        }
    }

    pub fn len(&self) -> usize {
        self.file.len()
    }

    pub fn int(&mut self, value: i32) {
        self.file.tail.extend(value.to_le_bytes());
    }

    pub fn index(&mut self, value: u32) {
        self.file.tail.extend(value.to_le_bytes());
        self.file.drain();
    }

    pub fn floats<const N: usize>(&mut self, values: impl Into<[f32; N]>) {
        self.file.tail.extend(values.into().map(f32::to_le_bytes).as_flattened());
        self.file.drain();
    }

    /// A letter that the code page lacks becomes `_`, and so does a zero, which would end the text.
    pub fn text(&mut self, text: &Text) {
        let page = self.code_page;
        let spelled =
            text.written_in(page).map(<[u8]>::to_vec).or_else(|| page.encode(&text.replace(|own| !page.has(own), "_")));
        self.file.tail.extend(spelled.unwrap_or_default().into_iter().map(|byte| if byte == 0 { b'_' } else { byte }));
        self.file.tail.push(0);
    }

    pub fn finish(mut self) -> Spool {
        self.close_to(0);
        self.file
    }
}
