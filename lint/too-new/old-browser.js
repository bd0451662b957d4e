document.body.append("Too old"); // finds api.Element.append
var late = () => 0; // finds syntax
document.body.appendChild(document.createElement("p"));
