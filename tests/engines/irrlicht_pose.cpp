// Usage: irrlicht_pose MODEL OUTPUT TICK...
// Loads a model with Irrlicht's null driver. OUTPUT gets a line for each tick: x, y and z of every triangle's corners.
#include <irrlicht/irrlicht.h>

#include <fstream>
#include <iostream>
#include <string>

using namespace irr;

static void write_corners(const scene::SSkinMeshBuffer &buffer, std::ostream &out) {
    for (u32 corner = 0; corner < buffer.getIndexCount(); ++corner) {
        core::vector3df position;
        buffer.Transformation.transformVect(position, buffer.getPosition(buffer.getIndices()[corner]));
        out << position.X << ' ' << position.Y << ' ' << position.Z << ' ';
    }
}

int main(int count, char **arguments) {
    if (count < 4) return 2;
    SIrrlichtCreationParameters options;
    options.DeviceType = EIDT_CONSOLE;
    options.DriverType = video::EDT_NULL;
    options.LoggingLevel = ELL_WARNING;
    IrrlichtDevice *device = createDeviceEx(options);
    scene::IAnimatedMesh *loaded = device ? device->getSceneManager()->getMesh(arguments[1]) : nullptr;
    if (!loaded || loaded->getMeshType() != scene::EAMT_SKINNED) {
        std::cerr << "Irrlicht refuses the file\n";
        return 1;
    }
    auto &mesh = static_cast<scene::ISkinnedMesh &>(*loaded);
    std::ofstream out(arguments[2]);
    out.precision(9);
    for (int argument = 3; argument < count; ++argument) {
        mesh.animateMesh(std::stof(arguments[argument]), 1);
        mesh.skinMesh();
        for (u32 part = 0; part < mesh.getMeshBufferCount(); ++part) write_corners(*mesh.getMeshBuffers()[part], out);
        out << '\n';
    }
    u32 textured = 0;
    for (u32 part = 0; part < mesh.getMeshBufferCount(); ++part) {
        textured += mesh.getMeshBuffer(part)->getMaterial().getTexture(0) != nullptr;
    }
    out << textured << '\n';
    return out ? 0 : 1;
}
