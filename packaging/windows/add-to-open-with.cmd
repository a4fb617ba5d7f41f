@"%~dp0xplay.exe" open-with
@pause
