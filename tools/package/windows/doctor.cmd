@echo off
rem The same data folder as after a double click on copresence.exe.
if exist "data\" (set "DATA=data") else set "DATA=%USERPROFILE%\Copresence\data"
"%~dp0copresence.exe" doctor --data "%DATA%"
pause
