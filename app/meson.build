subdir('cli')
subdir('gui')
