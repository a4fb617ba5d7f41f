//! The images of a model on the device, each uploaded once for each way in which it is drawn.

use std::collections::HashMap;

use wgpu::{AddressMode, BindingResource, FilterMode, TextureFormat};

use super::device::Gpu;
use super::model::SAMPLED;
use super::programs::SecondMap;
use crate::asset::LightEffect;
use crate::images::{Level, premultiplied_levels};
use crate::scene::{Alpha, Blend, Image, Material, Model};

/// The index of plain white, which stands for no image.
const WHITE: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sampling {
    Smooth,
    Nearest,
    /// Nearest, with neither repeats nor smaller copies.
    Sprite,
    /// Smooth, without repeats.
    Sphere,
}

pub(super) struct Textures<'a> {
    gpu: &'a Gpu,
    model: &'a Model,
    /// Larger images are scaled down to this many pixels a side.
    side: u32,
    pub groups: Vec<wgpu::BindGroup>,
    samplers: HashMap<Sampling, wgpu::Sampler>,
    /// By the image's address, since several spellings can name one image.
    uploaded: HashMap<(*const Image, Sampling, bool), usize>,
}

impl<'a> Textures<'a> {
    pub fn new(gpu: &'a Gpu, model: &'a Model, side: u32) -> Self {
        let mut textures =
            Self { gpu, model, side, groups: Vec::new(), samplers: HashMap::new(), uploaded: HashMap::new() };
        textures.upload(&Image::new(1, 1, vec![[255; 4]]), Sampling::Smooth, false);
        textures
    }

    /// An index into [`Self::groups`].
    pub fn diffuse(&mut self, material: &Material) -> usize {
        let Some(texture) = material.texture.map(|id| &self.model.textures()[id.index()]) else { return WHITE };
        let sampling = match (texture.crisp, texture.nearest) {
            (true, _) => Sampling::Sprite,
            (false, true) => Sampling::Nearest,
            (false, false) => Sampling::Smooth,
        };
        texture.image().map_or(WHITE, |image| {
            self.index(image, sampling, material.blend == Blend::Opaque && image.alpha != Alpha::Opaque)
        })
    }

    /// An index into [`Self::groups`], and how that image is used.
    pub fn second_map(&mut self, material: &Material) -> (usize, SecondMap) {
        let light = material.light_map.map(|map| match map.effect {
            LightEffect::Multiplies => (map.texture, Sampling::Smooth, SecondMap::LightMultiplied),
            LightEffect::MultipliesTwice => (map.texture, Sampling::Smooth, SecondMap::LightDoubled),
            LightEffect::Adds => (map.texture, Sampling::Smooth, SecondMap::LightAdded),
        });
        let sphere = material.sphere.map(|map| {
            (map.texture, Sampling::Sphere, if map.adds { SecondMap::SphereAdded } else { SecondMap::SphereMultiplied })
        });
        let model = self.model;
        let found = light.or(sphere).and_then(|(id, sampling, kind)| {
            Some((self.index(model.textures()[id.index()].image()?, sampling, false), kind))
        });
        found.unwrap_or((WHITE, SecondMap::None))
    }

    fn index(&mut self, image: &Image, sampling: Sampling, ignore_alpha: bool) -> usize {
        let next = self.groups.len();
        let index = *self.uploaded.entry((image, sampling, ignore_alpha)).or_insert(next);
        if index == next {
            self.upload(image, sampling, ignore_alpha);
        }
        index
    }

    fn upload(&mut self, image: &Image, sampling: Sampling, ignore_alpha: bool) {
        let most_levels = if sampling == Sampling::Sprite { 1 } else { usize::MAX };
        let levels: Vec<Level<'_>> = premultiplied_levels(image, self.side, ignore_alpha).take(most_levels).collect();
        let size = [levels[0].width, levels[0].height];
        let texture = self.gpu.texture(size, TextureFormat::Rgba8Unorm, SAMPLED, levels.len() as u32, 1);
        for (number, level) in (0..).zip(&levels) {
            self.gpu.write_texture(&texture, number, [level.width, level.height], level.pixels.as_flattened());
        }
        let view = texture.create_view(&Default::default());
        let sampler = self.samplers.entry(sampling).or_insert_with(|| sampler(self.gpu, sampling));
        self.groups.push(self.gpu.bind(2, &[BindingResource::TextureView(&view), BindingResource::Sampler(sampler)]));
    }
}

fn sampler(gpu: &Gpu, sampling: Sampling) -> wgpu::Sampler {
    let (address_mode, filter) = match sampling {
        Sampling::Smooth => (AddressMode::Repeat, FilterMode::Linear),
        Sampling::Nearest => (AddressMode::Repeat, FilterMode::Nearest),
        Sampling::Sprite => return gpu.device.create_sampler(&Default::default()),
        Sampling::Sphere => (AddressMode::ClampToEdge, FilterMode::Linear),
    };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}
