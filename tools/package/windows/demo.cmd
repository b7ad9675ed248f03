@echo off
"%~dp0copresence.exe" demo --keep-running %*
if errorlevel 1 pause
