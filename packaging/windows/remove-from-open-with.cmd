@"%~dp0xplay.exe" open-with --remove
@pause
