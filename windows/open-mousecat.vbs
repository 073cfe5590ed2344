' Written by `mousecatd service install`, for $marker.
Option Explicit
Const HiddenWindow = 0
Dim shell, variables

Set shell = CreateObject("WScript.Shell")
Set variables = shell.Environment("PROCESS")
variables("MOUSECAT_HOME") = $home
' Run expands variables once, so a percent sign in a path survives inside one.
variables("MOUSECAT_COMMAND") = $command

If shell.Run("%MOUSECAT_COMMAND%", HiddenWindow, True) <> 0 Then
  MsgBox "Mousecat did not open. Run mousecatd doctor to see why.", vbExclamation, "Mousecat"
End If
