extends Area2D

@export_file("*.tscn") var destination: String
@export var next_level: PackedScene


func _ready() -> void:
	body_entered.connect(_on_body_entered)


func _on_body_entered(_body: Node2D) -> void:
	if next_level:
		get_tree().change_scene_to_packed(next_level)
	else:
		get_tree().change_scene_to_file(destination)
