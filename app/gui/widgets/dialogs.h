/* Everything that later versions of GTK and libadwaita replace: choosers, messages, About, the
 * shortcuts window and the theme's colours.
 *
 * @parent is any widget in the window. All text is plain. A callback's @owner is a GObject, and the
 * callback runs exactly once unless that has gone by then. */

#pragma once

#include <adwaita.h>

typedef enum {
  SVL_CHOOSE_FILE,
  SVL_CHOOSE_FOLDER,
  SVL_CHOOSE_DESTINATION,
} SvlChoice;

/* @path is NULL if the person backed out. */
typedef void (*SvlChosenFunc) (gpointer owner, const char *path);

/* Starts beside @near, if that is not NULL, and for a destination suggests its name. */
void svl_choose (GtkWidget *parent,
                 SvlChoice choice,
                 const char *title,
                 const char *near,
                 SvlChosenFunc chosen,
                 gpointer owner);

typedef enum {
  SVL_ANSWER_PLAIN,
  SVL_ANSWER_SUGGESTED, /* Enter gives it. */
  SVL_ANSWER_DESTRUCTIVE,
} SvlAnswerStyle;

typedef struct {
  const char *id;
  const char *label; /* With a mnemonic. */
  SvlAnswerStyle style;
} SvlAnswer;

typedef void (*SvlAnsweredFunc) (gpointer owner, const char *id);

/* Offers "cancel" and then @answers, which end with a NULL id. @body and @extra, a widget to go
 * under it, may be NULL. @extra is still alive during the callback. */
void svl_ask (GtkWidget *parent,
              const char *heading,
              const char *body,
              GtkWidget *extra,
              const SvlAnswer *answers,
              SvlAnsweredFunc answered,
              gpointer owner);

void svl_tell (GtkWidget *parent, const char *heading, const char *body);

void svl_show_about (GtkWindow *parent);
void svl_show_shortcuts (GtkWindow *parent);

/* One of the theme's named colours, such as "accent_color", or @widget's text colour for NULL. */
GdkRGBA svl_get_theme_color (GtkWidget *widget, const char *name);

/* Applies the style sheet at the resource @path to every window. */
void svl_add_style_sheet (const char *path);
