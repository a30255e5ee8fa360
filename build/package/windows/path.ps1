# Puts the folder of clwb.cmd on the user's PATH, or takes it off. NSIS would cut a long PATH short.
param([switch]$Remove)

$folder = Join-Path (Split-Path $PSScriptRoot) 'bin'
$key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
# Read unexpanded, so that entries such as %USERPROFILE%\bin stay as they were written.
$path = $key.GetValue('Path', '', 'DoNotExpandEnvironmentNames')
$entries = @($path -split ';' | Where-Object { $_ -and $_ -ne $folder })
if (-not $Remove) { $entries += $folder }
$key.SetValue('Path', ($entries -join ';'), 'ExpandString')
