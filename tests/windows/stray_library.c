/* Stands for a DLL that came with a downloaded model. It leaves a mark if it is ever loaded. */
#include <windows.h>

BOOL WINAPI DllMain(HINSTANCE library, DWORD reason, LPVOID reserved) {
    CreateDirectoryA("loaded", NULL);
    return TRUE;
}
