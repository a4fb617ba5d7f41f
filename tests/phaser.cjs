// Run by scripts/test-phaser, with the JSON of one sheet baked with --phaser and without.
const assert = require("node:assert/strict");
const fs = require("node:fs");

const AnimationManager = require("src/animations/AnimationManager");
const Frame = require("src/textures/Frame");
const parseAtlas = require("src/textures/parsers/JSONArray");

// The game's texture needs a browser, so a map of frames stands in for it.
function animations(path) {
    const json = JSON.parse(fs.readFileSync(path, "utf8"));
    const frames = new Map();
    const texture = {
        source: [{ width: json.meta.size.w, height: json.meta.size.h }],
        customData: {},
        add(name, ...place) {
            frames.set(name, new Frame(texture, name, ...place));
            return frames.get(name);
        },
    };
    parseAtlas(texture, 0, json);
    const manager = new AnimationManager({ events: { once() {} }, cache: { json: { get: () => json } } });
    manager.textureManager = { getFrame: (_, name) => frames.get(name) };
    return manager.createFromAseprite("knight").map((animation) => ({
        key: animation.key,
        milliseconds: animation.duration,
        cells: animation.frames.map(({ frame }) => [frame.cutX, frame.cutY, frame.cutWidth, frame.cutHeight]),
    }));
}

const row = (y) => [0, 32, 64].map((x) => [x, y, 32, 48]);
assert.deepEqual(animations(process.argv[2]), [
    { key: "Walk_000", milliseconds: 1067, cells: row(0) },
    { key: "Walk_180", milliseconds: 1067, cells: row(48) },
]);

console.warn = () => {};
assert.deepEqual(animations(process.argv[3]).flatMap((animation) => animation.cells), [], "--phaser is no longer needed");
console.log("Phaser reads the sheet");
