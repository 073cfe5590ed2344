' Written by `mousecatd service install`, for $marker.
Option Explicit
Const HiddenWindow = 0
Const MostQuickFailures = 5
Dim shell, variables, quickFailures, startedAt

Set shell = CreateObject("WScript.Shell")
Set variables = shell.Environment("PROCESS")
variables("MOUSECAT_HOME") = $home
' Run expands variables once, so a percent sign in a path survives inside one.
variables("MOUSECAT_COMMAND") = $command

quickFailures = 0
Do While quickFailures < MostQuickFailures
  startedAt = Now
  If shell.Run("%MOUSECAT_COMMAND%", HiddenWindow, True) = 0 Then Exit Do
  If DateDiff("s", startedAt, Now) > 60 Then quickFailures = 0
  quickFailures = quickFailures + 1
  WScript.Sleep 1000
Loop
