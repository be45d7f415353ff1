<rules version="1"><reference path="//*" space="" until="" none="|"/></rules>
