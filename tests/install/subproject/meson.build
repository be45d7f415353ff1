project('game', 'c')

executable('game', 'game.c', dependencies: dependency('saveloupe', fallback: 'saveloupe'))
