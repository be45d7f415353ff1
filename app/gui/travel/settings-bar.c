#include "travel/settings-bar.h"

#include <math.h>

#include "inspect/travel/explain.h"
#include "shell/requests.h"

/* The slider is logarithmic, and runs a little beyond the budgets that matter. */
#define SLIDER_MARGIN 0.06

typedef struct {
  const char *const *names;
  const char *(*get_label) (guint index);
  const char *(*describe) (guint index);
} Choices;

struct _SvlSettingsBar {
  SvlScenesPane parent_instance;

  GtkDropDown *platform;
  GtkStringList *platforms;
  GtkDropDown *policy;
  GtkDropDown *order;
  GtkCheckButton *preload;
  GtkRange *slider;
  GtkEditable *budget;
};

G_DEFINE_FINAL_TYPE (SvlSettingsBar, svl_settings_bar, SVL_TYPE_SCENES_PANE)

static void
on_platform_chosen (SvlSettingsBar *self)
{
  SvlJourney *journey = svl_scenes_pane_get_journey (self);
  guint index = gtk_drop_down_get_selected (self->platform);
  SvlTravelOptions options;

  if (!svl_scenes_pane_is_listening (self) ||
      index >= svl_journey_get_world (journey)->platforms->len)
    return;

  options = *svl_journey_get_options (journey);
  options.platform = svl_world_get_platform (svl_journey_get_world (journey), index);
  svl_journey_set_options (journey, &options);
}

static void
on_slider_moved (SvlSettingsBar *self)
{
  double power = gtk_range_get_value (self->slider);
  double unit = pow (10, MAX (floor (power) - 2, 0));

  if (svl_scenes_pane_is_listening (self))
    svl_journey_set_budget (svl_scenes_pane_get_journey (self),
                            (guint64) (round (pow (10, power) / unit) * unit));
}

/* An empty field goes back to the default budget. */
static void
on_budget_entered (SvlSettingsBar *self)
{
  const char *text = gtk_editable_get_text (self->budget);
  g_autoptr (GError) error = NULL;
  guint64 bytes = 0;

  if (*text && !svl_parse_typed_size (text, &bytes, &error))
    svl_request_toast (svl_scenes_pane_get_session (self), "%s", error->message);
  else
    svl_journey_set_budget (svl_scenes_pane_get_journey (self), bytes);
}

static void
show_platforms (SvlSettingsBar *self, const SvlWorld *world, const SvlPlatform *chosen)
{
  guint n_listed = g_list_model_get_n_items (G_LIST_MODEL (self->platforms));
  gboolean is_same = n_listed == world->platforms->len;
  g_autofree const char **names = g_new0 (const char *, world->platforms->len + 1);
  guint index = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; i < world->platforms->len; i++) {
    names[i] = svl_world_get_platform (world, i)->name;
    is_same = is_same && g_str_equal (names[i], gtk_string_list_get_string (self->platforms, i));
  }
  if (!is_same)
    gtk_string_list_splice (self->platforms, 0, n_listed, names);

  g_ptr_array_find (world->platforms, chosen, &index);
  gtk_drop_down_set_selected (self->platform, index);
  gtk_widget_set_visible (GTK_WIDGET (self->platform), chosen != NULL);
}

static void
show_budget (SvlSettingsBar *self, const SvlTravelOptions *options)
{
  const SvlTravelOutcome *outcome = svl_scenes_pane_get_outcome (self);
  guint64 budget = options->budget ? options->budget : outcome->run->options.budget;
  guint64 platform_budget = options->platform ? options->platform->budget : 0;
  double power = log10 ((double) budget);
  double least = log10 ((double) MAX (outcome->heaviest_bytes, 10)) - SLIDER_MARGIN;
  double most = log10 ((double) MAX (MAX (outcome->world_bytes, platform_budget), 10)) +
                SLIDER_MARGIN;
  g_autofree char *text = svl_format_budget (budget);

  gtk_range_set_range (self->slider, least, most);
  if (fabs (gtk_range_get_value (self->slider) - power) > 0.003)
    gtk_range_set_value (self->slider, power);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                  text, -1);
  gtk_editable_set_text (self->budget, text);
}

static void
svl_settings_bar_bind (SvlScenesPane *pane, SvlJourney *journey)
{
  SvlSettingsBar *self = SVL_SETTINGS_BAR (pane);
  GBindingFlags both_ways = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;

  g_object_bind_property (journey, "policy", self->policy, "selected", both_ways);
  g_object_bind_property (journey, "order", self->order, "selected", both_ways);
  g_object_bind_property (journey, "preload", self->preload, "active", both_ways);
}

static void
svl_settings_bar_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlSettingsBar *self = SVL_SETTINGS_BAR (pane);
  SvlJourney *journey = svl_scenes_pane_get_journey (self);
  const SvlTravelOptions *options = svl_journey_get_options (journey);

  if (!(change & (SVL_JOURNEY_SETTINGS | SVL_JOURNEY_OUTCOME)))
    return;

  show_platforms (self, svl_journey_get_world (journey), options->platform);
  show_budget (self, options);
}

static void
svl_settings_bar_class_init (SvlSettingsBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SVL_SCENES_PANE_CLASS (klass)->bind = svl_settings_bar_bind;
  SVL_SCENES_PANE_CLASS (klass)->update = svl_settings_bar_update;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/travel/settings-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlSettingsBar, platform);
  gtk_widget_class_bind_template_child (widget_class, SvlSettingsBar, platforms);
  gtk_widget_class_bind_template_child (widget_class, SvlSettingsBar, policy);
  gtk_widget_class_bind_template_child (widget_class, SvlSettingsBar, order);
  gtk_widget_class_bind_template_child (widget_class, SvlSettingsBar, preload);
  gtk_widget_class_bind_template_child (widget_class, SvlSettingsBar, slider);
  gtk_widget_class_bind_template_child (widget_class, SvlSettingsBar, budget);
  gtk_widget_class_bind_template_callback (widget_class, on_platform_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_slider_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_budget_entered);
}

static void
set_up_choice (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *meaning = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);

  gtk_widget_add_css_class (meaning, "caption");
  gtk_widget_add_css_class (meaning, "dim-label");
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL));
  gtk_box_append (GTK_BOX (box), meaning);
  gtk_list_item_set_child (item, box);
}

/* With the word that the command line and a game's code have for it. */
static void
bind_choice (GtkSignalListItemFactory *factory, GtkListItem *item, const Choices *choices)
{
  GtkWidget *box = gtk_list_item_get_child (item);
  guint index = gtk_list_item_get_position (item);
  g_autofree char *title =
    g_strdup_printf ("%s (%s)", choices->get_label (index), choices->names[index]);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), title);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), choices->describe (index));
}

static gboolean
choice_to_tooltip (GBinding *binding, const GValue *index, GValue *text, gpointer choices)
{
  g_value_set_string (text, ((const Choices *) choices)->describe (g_value_get_uint (index)));
  return TRUE;
}

static void
offer (GtkDropDown *drop_down, const Choices *choices)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), (gpointer) choices);
  gtk_drop_down_set_list_factory (drop_down, factory);
  for (guint i = 0; choices->names[i]; i++)
    gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (drop_down)),
                            choices->get_label (i));
  g_object_bind_property_full (drop_down, "selected", drop_down, "tooltip-text",
                               G_BINDING_SYNC_CREATE, choice_to_tooltip, NULL, (gpointer) choices,
                               NULL);
}

static void
svl_settings_bar_init (SvlSettingsBar *self)
{
  static const Choices policies = { svl_policy_names, svl_get_policy_label, svl_describe_policy };
  static const Choices orders = { svl_order_names, svl_get_order_label, svl_describe_order };

  gtk_widget_init_template (GTK_WIDGET (self));
  offer (self->policy, &policies);
  offer (self->order, &orders);
}
