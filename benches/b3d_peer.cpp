// Usage: b3d_peer MODEL
// Only loads the model: with Irrlicht's null driver if USE_IRRLICHT is defined, and else with assimp.
#include <cstdlib>

#ifdef USE_IRRLICHT
#include <irrlicht/irrlicht.h>

static bool loads(const char *path) {
    irr::SIrrlichtCreationParameters options;
    options.DeviceType = irr::EIDT_CONSOLE;
    options.DriverType = irr::video::EDT_NULL;
    options.LoggingLevel = irr::ELL_NONE;
    irr::IrrlichtDevice *device = irr::createDeviceEx(options);
    return device && device->getSceneManager()->getMesh(path);
}
#else
#include <assimp/cimport.h>

static bool loads(const char *path) { return aiImportFile(path, 0) != nullptr; }
#endif

// Nothing is freed, which would only count against the peer.
int main(int count, char **arguments) { std::_Exit(count == 2 && loads(arguments[1]) ? 0 : 1); }
